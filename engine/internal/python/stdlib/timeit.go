package stdlib

import "stagecraft/engine/internal/python"

func timeitModule(m *python.Module) {
	m.Func("default_timer()", func(t *thread, _ args) value { return t.CallMethod(t.Import("time"), "perf_counter") })
	m.Func("timeit(stmt, number=1000000)", func(t *thread, a args) value {
		if !python.IsCallable(a[0]) {
			panic(refuse("timeit of a statement in a string; pass a function"))
		}
		start := t.Now()
		for range a.Int(1) {
			t.Step(1)
			t.Call(a[0])
		}
		return python.Float(t.Now().Sub(start).Seconds())
	})
}
