package interp

import (
	"sync"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/builtin"
)

// builtins holds the names that a script has without importing them.
var builtins = sync.OnceValue(func() *python.Module {
	m := &python.Module{Name: "builtins"}
	builtin.Module(m)
	return m
})
