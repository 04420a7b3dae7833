package vfs

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"sync"
	"sync/atomic"
	"syscall"

	"stagecraft/engine/internal/sparkerr"
)

// maxMemoryBytes is the most that a run may write to memory.
const maxMemoryBytes = 1 << 30

// memory keeps a script's changes, over a base that it never changes.
type memory struct {
	base reader // may be nil
	used atomic.Int64

	mu sync.Mutex
	// folders holds, for each folder, its entries by full path.
	folders map[string]map[string]*memoryEntry
	// removed holds the paths at and below which base is hidden.
	removed map[string]bool
}

type memoryEntry struct {
	dir     bool
	content []byte
	// origin is the path in base that holds the content of a file that was moved here.
	origin Info
}

func (e *memoryEntry) describe(name string) Info {
	return Info{Path: name, Dir: e.dir, Size: int64(len(e.content)) + e.origin.Size}
}

func newMemory(base reader, folders ...string) *memory {
	m := &memory{base: base, folders: map[string]map[string]*memoryEntry{}, removed: map[string]bool{}}
	for _, folder := range folders {
		m.put(folder, &memoryEntry{dir: true})
	}
	return m
}

// put adds an entry and the folders above it. The root is its own parent.
func (m *memory) put(name string, entry *memoryEntry) {
	parent := path.Dir(name)
	if m.folders[parent] == nil {
		m.folders[parent] = map[string]*memoryEntry{}
		m.put(parent, &memoryEntry{dir: true})
	}
	m.folders[parent][name] = entry
}

func (m *memory) showsBase(name string) bool {
	for ; !m.removed[name]; name = path.Dir(name) {
		if name == path.Dir(name) {
			return m.base != nil
		}
	}
	return false
}

func (m *memory) stat(name string) (Info, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if entry := m.folders[path.Dir(name)][name]; entry != nil {
		return entry.describe(name), nil
	}
	if m.showsBase(name) {
		return m.base.stat(name)
	}
	return Info{}, notExist(name)
}

func (m *memory) readDir(name string) ([]Info, error) {
	if info, err := m.stat(name); err != nil {
		return nil, err
	} else if !info.Dir {
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.ENOTDIR}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var infos []Info
	for child, entry := range m.folders[name] {
		if child != name {
			infos = append(infos, entry.describe(child))
		}
	}
	if m.showsBase(name) {
		below, _ := m.base.readDir(name) // the folder may be ours alone
		for _, info := range below {
			if !m.removed[info.Path] {
				infos = append(infos, info)
			}
		}
	}
	return sortedSet(infos), nil
}

func (m *memory) open(name string) (File, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch entry := m.folders[path.Dir(name)][name]; {
	case entry == nil && m.showsBase(name):
		return m.base.open(name)
	case entry == nil:
		return nil, notExist(name)
	case entry.dir:
		return nil, &fs.PathError{Op: "open", Path: name, Err: errNotPlain}
	case entry.origin.Path != "":
		return m.base.open(entry.origin.Path)
	default:
		return memoryFile{bytes.NewReader(entry.content)}, nil
	}
}

func (m *memory) create(name string) (io.WriteCloser, error) {
	if info, err := m.stat(name); err == nil && info.Dir {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errNotPlain}
	}
	return &memoryWriter{memory: m, name: name}, nil
}

func (m *memory) mkdirAll(name string) error {
	for above := name; above != path.Dir(above); above = path.Dir(above) {
		if info, err := m.stat(above); err == nil && !info.Dir {
			return &fs.PathError{Op: "mkdir", Path: above, Err: syscall.ENOTDIR}
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.put(name, &memoryEntry{dir: true})
	return nil
}

func (m *memory) removeAll(name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(name)
	m.removed[name] = true
	return nil
}

func (m *memory) drop(name string) {
	for child := range m.folders[name] {
		m.drop(child)
	}
	if entry := m.folders[path.Dir(name)][name]; entry != nil {
		m.used.Add(-int64(len(entry.content)))
	}
	delete(m.folders, name)
	delete(m.folders[path.Dir(name)], name)
}

func (m *memory) rename(from, to string) error {
	if err := m.copyAll(from, to); err != nil {
		return err
	}
	return m.removeAll(from)
}

// copyAll shares the files' bytes, which never change.
func (m *memory) copyAll(from, to string) error {
	info, err := m.stat(from)
	if err != nil {
		return err
	}
	m.mu.Lock()
	entry := m.folders[path.Dir(from)][from]
	if entry == nil {
		entry = &memoryEntry{dir: info.Dir, origin: info}
	}
	m.used.Add(int64(len(entry.content)))
	m.put(to, entry)
	m.mu.Unlock()
	if !info.Dir {
		return nil
	}
	children, err := m.readDir(from)
	for _, child := range children {
		if err := m.copyAll(child.Path, path.Join(to, child.Name())); err != nil {
			return err
		}
	}
	return err
}

// A memoryWriter's file appears when it is closed.
type memoryWriter struct {
	memory  *memory
	name    string
	content []byte
}

func (w *memoryWriter) Write(p []byte) (int, error) {
	if w.memory.used.Add(int64(len(p))) > maxMemoryBytes {
		return 0, sparkerr.Limit("the files written are more than the scratch limit of %d MiB", maxMemoryBytes>>20)
	}
	w.content = append(w.content, p...)
	return len(p), nil
}

func (w *memoryWriter) Close() error {
	w.memory.mu.Lock()
	defer w.memory.mu.Unlock()
	w.memory.drop(w.name)
	w.memory.put(w.name, &memoryEntry{content: w.content})
	return nil
}
