package command

import (
	"io/fs"
	"os"

	"stagecraft/content"
)

// openPack opens someone's content pack. No path or link in it can lead out of its folder.
// A pack without data of its own gets the bundled datasets.
func openPack(dir string) (fs.FS, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, usagef("cannot open the content pack: %w", err)
	}
	return content.WithBundledData(root.FS()), nil
}
