package screen

import (
	"io/fs"

	"stagecraft/exercises/progress"
)

// An Env is what screens share.
type Env struct {
	// Pack holds the data, exercises, lessons and rules.
	Pack fs.FS
	// OpenStore opens the learner's record. Without it, the record lives in memory.
	OpenStore func() *progress.Store

	store *progress.Store
}

// Store opens the learner's record on first use, so that a command that needs none makes no file.
func (e *Env) Store() *progress.Store {
	switch {
	case e.store != nil:
	case e.OpenStore != nil:
		e.store = e.OpenStore()
	default:
		e.store = progress.InMemory()
	}
	return e.store
}

// Close closes the record, if it was opened, and returns its warning.
func (e *Env) Close() (warning string) {
	if e.store == nil {
		return ""
	}
	e.store.Close()
	return e.store.Warning()
}
