package vfs

import (
	"crypto/rand"
	"errors"
	"io"
	"path"
	"slices"
	"sync"
)

// Replace says which old files an Output takes the place of.
type Replace uint8

// The choices. ReplacePartitions replaces only the folders that get new files.
const (
	ReplaceNothing Replace = iota
	ReplaceAll
	ReplacePartitions
)

// An Output is one job's files. They wait in a hidden folder until Commit, so
// a failed or cancelled write leaves the old output whole.
type Output struct {
	fs           *FS
	dir, staging string
	replace      Replace
	// made lists the folders that Begin had to make, innermost first.
	made []string

	mu    sync.Mutex
	names []string
}

// Begin starts a write to a folder. The caller defers Close.
func (f *FS) Begin(dir string, replace Replace) (*Output, error) {
	full, err := f.writable(dir)
	if err == nil && replace != ReplaceNothing {
		err = f.CheckRemovable(dir)
	}
	if err != nil {
		return nil, err
	}
	out := &Output{fs: f, dir: full, replace: replace, staging: path.Join(full, "_temporary-"+rand.Text())}
	if info, err := f.own.stat(full); err == nil && !info.Dir && replace != ReplaceNothing {
		// A single file gives way to a folder, so the new files must wait beside it.
		out.staging = path.Join(path.Dir(full), path.Base(out.staging))
	}
	for above := full; above != path.Dir(above); above = path.Dir(above) {
		if _, err := f.own.stat(above); err != nil {
			out.made = append(out.made, above)
		}
	}
	if err := f.own.mkdirAll(out.staging); err != nil {
		return nil, err
	}
	if replace == ReplaceAll {
		f.replacing = full
	}
	return out, nil
}

// Create starts a file, named from the output's folder, such as "dt=2026-01-01/part-00000".
func (o *Output) Create(name string) (io.WriteCloser, error) {
	name = path.Clean("/" + name)
	staged := path.Join(o.staging, "new", name)
	if err := o.fs.own.mkdirAll(path.Dir(staged)); err != nil {
		return nil, err
	}
	o.mu.Lock()
	o.names = append(o.names, name)
	o.mu.Unlock()
	return o.fs.own.create(staged)
}

// A move is one rename of a commit.
type move struct{ from, to string }

// Commit puts the new files in place. It moves the old ones aside first, and back if anything fails.
func (o *Output) Commit() error {
	moves, err := o.moves()
	if err != nil {
		return err
	}
	own := o.fs.own
	for i, m := range moves {
		if err := errors.Join(own.mkdirAll(path.Dir(m.to)), own.rename(m.from, m.to)); err != nil {
			return errors.Join(err, o.undo(moves[:i]))
		}
	}
	o.made = nil
	return nil
}

func (o *Output) undo(moves []move) error {
	for _, m := range slices.Backward(moves) {
		if err := o.fs.own.rename(m.to, m.from); err != nil {
			o.staging = "" // it holds the only copy of some old files
			return err
		}
	}
	return nil
}

func (o *Output) moves() ([]move, error) {
	slices.Sort(o.names)
	old, err := o.replaced()
	var moves []move
	for _, name := range old {
		moves = append(moves, move{path.Join(o.dir, name), path.Join(o.staging, "old", name)})
	}
	for _, name := range o.names {
		moves = append(moves, move{path.Join(o.staging, "new", name), path.Join(o.dir, name)})
	}
	return moves, err
}

// replaced names what must go, from the output's folder.
func (o *Output) replaced() ([]string, error) {
	if !within(o.staging, o.dir) {
		return []string{"."}, nil
	}
	var old []string
	switch o.replace {
	case ReplaceAll:
		entries, err := o.fs.own.readDir(o.dir)
		for _, entry := range entries {
			if entry.Path != o.staging {
				old = append(old, entry.Name())
			}
		}
		return old, err
	case ReplacePartitions:
		for _, name := range o.names {
			if folder := path.Dir(name); folder != "/" && o.fs.Exists(path.Join(o.dir, folder)) {
				old = append(old, folder)
			}
		}
	case ReplaceNothing:
	}
	return slices.Compact(old), nil
}

// Close cleans up, with or without a Commit. What it cannot delete is hidden from readers.
func (o *Output) Close() {
	o.fs.replacing = ""
	if o.staging != "" {
		_ = o.fs.own.removeAll(o.staging)
	}
	for _, folder := range o.made {
		if entries, err := o.fs.own.readDir(folder); err == nil && len(entries) == 0 {
			_ = o.fs.own.removeAll(folder)
		}
	}
}
