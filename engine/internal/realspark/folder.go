package realspark

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A folder is where a script runs. It is the user's own folder if that will do.
// Otherwise it is a scratch folder of links to the user's files, beside the bundled data.
type folder struct {
	dir string
	// target is where new files belong after the run, or empty if they need not move.
	target  string
	bundled bool
}

func prepareFolder(scratch string, run Run) (*folder, error) {
	text := run.Python + fmt.Sprint(run.SQL)
	_, err := os.Stat(filepath.Join(run.Dir, "data"))
	bundled := run.Data != nil && (run.Dir == "" || err != nil && strings.Contains(text, "data"))
	if run.Dir != "" && !run.DiscardWrites && !bundled {
		return &folder{dir: run.Dir}, nil
	}
	f := &folder{dir: scratch, bundled: bundled}
	if !run.DiscardWrites {
		f.target = run.Dir
	}
	if err := empty(scratch); err != nil {
		return nil, err
	}
	if bundled {
		if err := os.CopyFS(filepath.Join(scratch, "data"), run.Data); err != nil {
			return nil, err
		}
	}
	if run.Dir == "" {
		return f, nil
	}
	return f, linkEntries(run.Dir, scratch, func(name string) bool { return run.DiscardWrites && strings.Contains(text, name) })
}

// empty keeps the folder itself, since a running JVM stands in it.
func empty(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
	return err
}

// linkEntries links to each entry of from. A folder that passes deep is rebuilt
// with a link for each file, so that writing or deleting in it leaves the original alone.
func linkEntries(from, to string, deep func(name string) bool) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		source, link := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		if entry.IsDir() && deep(entry.Name()) && !strings.HasPrefix(to, source) {
			err = errors.Join(err, os.Mkdir(link, 0o700), linkEntries(source, link, func(string) bool { return true }))
		} else {
			err = errors.Join(err, os.Symlink(source, link))
		}
	}
	return err
}

// keepOutput moves what the script created into the user's folder.
func (f *folder) keepOutput() error {
	if f.target == "" {
		return nil
	}
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink == 0 && (!f.bundled || entry.Name() != "data") {
			err = errors.Join(err, moveOver(filepath.Join(f.dir, entry.Name()), filepath.Join(f.target, entry.Name())))
		}
	}
	return err
}

// moveOver replaces to by from. If to exists, the script has overwritten the link to it.
func moveOver(from, to string) error {
	// A copy beside the target comes first, since the temporary folder may be on another disk.
	staging, err := os.MkdirTemp(filepath.Dir(to), ".stagecraft-")
	if err != nil {
		return err
	}
	copied := filepath.Join(staging, "output")
	if os.Rename(from, copied) != nil {
		err = copyPath(from, copied)
	}
	if err == nil {
		err = os.RemoveAll(to)
	}
	if err == nil {
		err = os.Rename(copied, to)
	}
	return errors.Join(err, os.RemoveAll(staging))
}

func copyPath(from, to string) error {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o666)
}
