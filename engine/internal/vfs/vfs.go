// Package vfs is a script's view of files: the bundled datasets under data/,
// and either the real disk or a scratch area in memory. It answers to Hadoop's
// FileSystem and FileOutputCommitter.
//
// Paths use forward slashes. Every method takes a relative path, a full one or a file: URI.
package vfs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stagecraft/engine/internal/sparkerr"
)

// scratchDir is the working folder of a script that has no real one.
const scratchDir = "/workspace"

// An FS is the files of one run. Tasks may read it, and create an Output's files, side by side.
type FS struct {
	dir     string
	bundled bundle
	own     store
	// realPaths says that own shows the disk, where links give one folder several names.
	realPaths bool
	// written holds the files that the script made with WriteFile, and so may delete.
	written map[string]bool
	// replacing is the folder that an overwrite is under way for.
	replacing string
}

// An Info describes a file or a folder.
type Info struct {
	// Path is the full path.
	Path string
	Size int64
	Dir  bool
}

// Name is the last part of the path.
func (i Info) Name() string { return path.Base(i.Path) }

// A File is a file open for reading.
type File interface {
	io.ReadSeekCloser
	io.ReaderAt
}

// A reader and a store take full, clean paths.
type reader interface {
	stat(name string) (Info, error)
	readDir(name string) ([]Info, error)
	open(name string) (File, error)
}

type store interface {
	reader
	create(name string) (io.WriteCloser, error)
	mkdirAll(name string) error
	removeAll(name string) error
	rename(from, to string) error
}

// New returns the files of a run that finds data under data/. With an empty dir
// nothing else on the disk is in reach: every other path, /tmp included, is in
// memory. With discardWrites, the script reads dir but its changes stay in memory.
func New(data fs.FS, dir string, discardWrites bool) (*FS, error) {
	f := &FS{dir: scratchDir, written: map[string]bool{}}
	if dir == "" {
		f.own = newMemory(nil, scratchDir, "/tmp")
	} else {
		full, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		f.dir, f.own, f.realPaths = filepath.ToSlash(full), disk{}, true
		if discardWrites {
			f.own = newMemory(disk{})
		}
	}
	f.bundled = bundle{files: data, root: path.Join(f.dir, "data")}
	return f, nil
}

// Getwd returns the working folder.
func (f *FS) Getwd() string { return f.dir }

var scheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+):/`)

// Abs returns the full, clean path. It refuses a remote one.
func (f *FS) Abs(name string) (string, error) {
	if match := scheme.FindStringSubmatch(name); match != nil {
		if !strings.EqualFold(match[1], "file") {
			return "", sparkerr.Unsupported("remote paths such as %s (the %s: scheme); copy the files to this machine", name, match[1])
		}
		name = strings.TrimPrefix(name[len("file:"):], "//localhost")
	}
	if name = filepath.ToSlash(name); path.IsAbs(name) || filepath.IsAbs(name) {
		return path.Clean(name), nil
	}
	return path.Join(f.dir, name), nil
}

// Rel shortens a full path for display, if it lies in the working folder.
func (f *FS) Rel(full string) string { return strings.TrimPrefix(full, f.dir+"/") }

// URI is a full path as Spark prints it.
func URI(full string) string { return "file:" + full }

// within reports whether name is the folder or lies below it.
func within(name, folder string) bool {
	return name == folder || strings.HasPrefix(name, strings.TrimSuffix(folder, "/")+"/")
}

// holder picks the layer that a path is read from. A dataset is bundled as a whole or not at all.
func (f *FS) holder(full string) reader {
	if dataset, ok := f.bundled.dataset(full); ok {
		if _, err := f.own.stat(dataset); err != nil {
			return f.bundled
		}
	}
	return f.own
}

// Stat describes a path. The error for a missing one matches fs.ErrNotExist.
func (f *FS) Stat(name string) (Info, error) {
	full, err := f.Abs(name)
	if err != nil {
		return Info{}, err
	}
	return f.holder(full).stat(full)
}

// Exists reports whether there is a file or a folder at the path.
func (f *FS) Exists(name string) bool {
	_, err := f.Stat(name)
	return err == nil
}

// ReadDir lists a folder, sorted by name.
func (f *FS) ReadDir(name string) ([]Info, error) {
	full, err := f.Abs(name)
	if err != nil {
		return nil, err
	}
	entries, err := f.holder(full).readDir(full)
	if err != nil {
		return nil, err
	}
	switch {
	case f.bundled.files == nil:
	case full == f.dir:
		entries = append(entries, Info{Path: f.bundled.root, Dir: true})
	case full == f.bundled.root:
		datasets, _ := f.bundled.readDir(full)
		entries = append(entries, datasets...)
	}
	return sortedSet(entries), nil
}

// sortedSet keeps the first entry for each path.
func sortedSet(entries []Info) []Info {
	slices.SortStableFunc(entries, func(a, b Info) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(entries, func(a, b Info) bool { return a.Path == b.Path })
}

// Open opens a file for reading.
func (f *FS) Open(name string) (File, error) {
	full, err := f.Abs(name)
	if err != nil {
		return nil, err
	}
	if f.replacing != "" && within(full, f.replacing) {
		// Spark has deleted these files by now. We keep them, but the job fails as it does there.
		return nil, notExist(full)
	}
	return f.holder(full).open(full)
}

// ReadFile returns all of a file.
func (f *FS) ReadFile(name string) ([]byte, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, maxMemoryBytes+1))
	if len(content) > maxMemoryBytes {
		return nil, sparkerr.Limit("%s is larger than the limit of %d MiB for a file that is read whole", name, maxMemoryBytes>>20)
	}
	return content, err
}

// WriteFile creates a file in a folder that exists, or replaces one under the rules of CheckRemovable.
func (f *FS) WriteFile(name string, content []byte) error {
	full, err := f.writable(name)
	if err != nil {
		return err
	}
	if parent, err := f.Stat(path.Dir(full)); err != nil || !parent.Dir {
		return notExist(full)
	}
	if err := f.own.mkdirAll(path.Dir(full)); err != nil { // data/ may be only the bundle's so far
		return err
	}
	if old, err := f.Stat(full); err == nil && !old.Dir {
		if err := f.RemoveAll(full); err != nil {
			return err
		}
	}
	f.written[full] = !f.Exists(full)
	file, err := f.own.create(full)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// MkdirAll makes a folder and those above it.
func (f *FS) MkdirAll(name string) error {
	if info, err := f.Stat(name); err == nil && info.Dir {
		return nil
	}
	full, err := f.writable(name)
	if err != nil {
		return err
	}
	return f.own.mkdirAll(full)
}

// RemoveAll deletes a file or a folder, under the rules of CheckRemovable.
func (f *FS) RemoveAll(name string) error {
	if err := f.CheckRemovable(name); err != nil {
		return err
	}
	full, _ := f.Abs(name) // CheckRemovable has resolved it
	return f.own.removeAll(full)
}

func notExist(name string) error { return &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist} }

// memoryFile is an open file whose bytes are at hand.
type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }
