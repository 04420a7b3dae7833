package stdlib

import "stagecraft/engine/internal/python"

var generatorManagerClass = python.NewClass("contextlib._GeneratorContextManager")

func contextlibModule(m *python.Module) {
	start := python.Func("manager(function, /, *args, **kwargs)", func(t *thread, a args) value {
		return t.NewInstance(generatorManagerClass, t.Iter(t.CallKeywords(a[0], a.Rest(1), a.Keywords(2))))
	})
	m.Func("contextmanager(function)", func(_ *thread, a args) value { return bound(start, a[0]) })
}

func init() {
	python.Method(generatorManagerClass, "__enter__()", func(_ *thread, steps *python.Iterator, _ args) value {
		if v := steps.Next(); v != nil {
			return v
		}
		panic(python.RuntimeError.Errorf("generator didn't yield"))
	})
	python.Method(generatorManagerClass, "__exit__(type, error, traceback)", func(t *thread, steps *python.Iterator, a args) value {
		// The generator raises the block's exception at its yield, and if it then ends, has handled it.
		python.Local[python.Thrown](t).Exception, _ = a[1].(*python.Exception)
		if steps.Next() != nil {
			panic(python.RuntimeError.Errorf("generator didn't stop"))
		}
		return python.True
	})
}
