package screen

import (
	"io/fs"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/exercises/progress"
)

// An Env is what screens share.
type Env struct {
	// Pack holds the data, exercises, lessons and rules.
	Pack fs.FS
	// OpenStore opens the learner's record. Without it, the record lives in memory.
	OpenStore func() *progress.Store

	store *progress.Store
	// stopped, if set, is the time. It moves only when a test moves it.
	stopped time.Time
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

func (e *Env) time() time.Time {
	if e.stopped.IsZero() {
		return time.Now()
	}
	return e.stopped
}

func (e *Env) inASecond(msg tea.Msg) tea.Cmd {
	if !e.stopped.IsZero() {
		return nil
	}
	return tea.Tick(time.Second, func(time.Time) tea.Msg { return msg })
}

// fromStore spares each redraw a trip to the store: read is called again only after a change, or a minute.
func fromStore[T any](env *Env, read func() T) func() T {
	var value T
	var changes int
	var at time.Time
	return func() T {
		if now := env.time(); changes != env.Store().Changes() || now.Sub(at) > time.Minute {
			value, changes, at = read(), env.Store().Changes(), now
		}
		return value
	}
}
