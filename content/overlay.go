package content

import (
	"io/fs"
	"strings"
)

// WithBundledData gives a pack the bundled datasets, unless it has a data folder of its own.
func WithBundledData(pack fs.FS) fs.FS {
	if _, err := fs.Stat(pack, "data"); err == nil {
		return pack
	}
	return borrowing{pack}
}

type borrowing struct{ pack fs.FS }

func (b borrowing) Open(name string) (fs.File, error) {
	if name == "data" || strings.HasPrefix(name, "data/") {
		return bundled.Open(name)
	}
	return b.pack.Open(name)
}
