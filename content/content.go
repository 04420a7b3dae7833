// Package content holds the bundled content pack, and reads the Markdown that
// every pack is written in. A pack is a folder with data/, exercises/, lessons/
// and rules/, each of them optional.
package content

import (
	"embed"
	"io/fs"
)

//go:embed */*
var bundled embed.FS

// Pack returns the bundled content pack.
func Pack() fs.FS { return bundled }

// Data returns the bundled datasets, as a script finds them under data/.
func Data() fs.FS { return DataOf(bundled) }

// DataOf returns the datasets of any pack.
func DataOf(pack fs.FS) fs.FS {
	data, _ := fs.Sub(pack, "data") // Sub fails only on an invalid name.
	return data
}
