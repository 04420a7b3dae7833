// Package stdlib has the everyday parts of Python's standard library. None of it
// can start a program or reach the network, and files go through the host's Files.
package stdlib

import (
	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/vfs"
)

// Files is all that a script can do to files.
type Files interface {
	Getwd() string
	Stat(name string) (vfs.Info, error)
	ReadDir(name string) ([]vfs.Info, error)
	ReadFile(name string) ([]byte, error)
	WriteFile(name string, content []byte) error
	MkdirAll(name string) error
	RemoveAll(name string) error
}

// Modules returns the library by module name, for python.Config.
func Modules(_ Files) map[string]func(*python.Module) {
	return map[string]func(*python.Module){}
}
