package builtin

import (
	"slices"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/sparkerr"
)

var (
	mapClass       = python.NewClass("map", python.IteratorClass)
	filterClass    = python.NewClass("filter", python.IteratorClass)
	zipClass       = python.NewClass("zip", python.IteratorClass)
	enumerateClass = python.NewClass("enumerate", python.IteratorClass)
	reversedClass  = python.NewClass("reversed", python.IteratorClass)
)

// Pull starts an iteration for a lazy iterator to draw from. Such iterators can
// be stacked without end, so each draw counts as a call.
func Pull(t *thread, iterable value) func() value {
	next := t.Iter(iterable).Next
	return func() value {
		t.Step(1)
		t.Enter()
		v := next()
		t.Leave()
		return v
	}
}

// inStep draws one item from each iterable at a time, until one runs out.
func inStep(t *thread, iterables []value) func() python.Tuple {
	sources := make([]func() value, len(iterables))
	for i, iterable := range iterables {
		sources[i] = Pull(t, iterable)
	}
	return func() python.Tuple {
		var items python.Tuple
		for _, next := range sources {
			item := next()
			if item == nil {
				return nil
			}
			items = append(items, item)
		}
		return items
	}
}

func init() {
	python.Constructor(mapClass, "(function, *iterables)", func(t *thread, a args) value {
		next := inStep(t, a.Rest(1))
		return python.NewIterator(mapClass, func() value {
			if items := next(); items != nil {
				return t.Call(a[0], items...)
			}
			return nil
		})
	})
	python.Constructor(zipClass, "(*iterables, strict=False)", func(t *thread, a args) value {
		if t.Truth(a[1]) {
			panic(sparkerr.Unsupported("zip with strict=True"))
		}
		next := inStep(t, a.Rest(0))
		return python.NewIterator(zipClass, func() value {
			if items := next(); items != nil {
				return items
			}
			return nil
		})
	})
	python.Constructor(filterClass, "(function, iterable)", func(t *thread, a args) value {
		next := Pull(t, a[1])
		return python.NewIterator(filterClass, func() value {
			item := next()
			for item != nil && !t.Truth(t.KeyOf(a[0], item)) {
				item = next()
			}
			return item
		})
	})
	python.Constructor(enumerateClass, "(iterable, start=0)", func(t *thread, a args) value {
		next, i := Pull(t, a[0]), a.Int(1)-1
		return python.NewIterator(enumerateClass, func() value {
			if item := next(); item != nil {
				i++
				return python.Tuple{python.Int(i), item}
			}
			return nil
		})
	})
	python.Constructor(reversedClass, "(sequence)", func(t *thread, a args) value {
		if python.IsInstance(a[0], python.IteratorClass) || python.IsInstance(a[0], python.SetClass) {
			panic(python.TypeError.Errorf("'%s' object is not reversible", python.TypeName(a[0])))
		}
		items := t.Items(a[0])
		slices.Reverse(items)
		return python.NewIterator(reversedClass, t.Iter(python.Tuple(items)).Next)
	})
}

func addReductions(m *python.Module) {
	m.Func("iter(iterable)", func(t *thread, a args) value { return t.Iter(a[0]) })
	m.Func("next(iterator, default=?)", func(t *thread, a args) value {
		if a[0].Class().Lookup("__next__") == nil {
			panic(python.TypeError.Errorf("'%s' object is not an iterator", python.TypeName(a[0])))
		}
		if a[1] == nil {
			return t.CallMethod(a[0], "__next__")
		}
		return orElse(t.Iter(a[0]).Next(), a[1])
	})
	m.Func("sorted(iterable, /, *, key=None, reverse=False)", func(t *thread, a args) value {
		items := t.Items(a[0])
		t.Sort(items, a[1], t.Truth(a[2]))
		return python.NewList(items)
	})
	m.Func("sum(iterable, /, start=0)", func(t *thread, a args) value { return Sum(t, a[1], a[0]) })
	m.Func("any(iterable)", func(t *thread, a args) value { return python.Bool(finds(t, a[0], true)) })
	m.Func("all(iterable)", func(t *thread, a args) value { return python.Bool(!finds(t, a[0], false)) })
	m.Set("min", Min)
	m.Set("max", Max)
}

// Sum is sum(items, start).
func Sum(t *thread, start, items value) value {
	for item := range t.Iterate(items) {
		start = t.Binary(python.Add, start, item)
	}
	return start
}

func finds(t *thread, items value, truth bool) bool {
	for item := range t.Iterate(items) {
		if t.Truth(item) == truth {
			return true
		}
	}
	return false
}

// Min and Max are min and max.
var Min, Max = extreme("min", python.Lt), extreme("max", python.Gt)

func extreme(name string, beats python.Op) value {
	return python.Func(name+"(*args, key=None, default=?)", func(t *thread, a args) value {
		items := a[0]
		if len(a.Rest(0)) == 1 {
			items = a.Rest(0)[0]
		}
		var best, bestKey value
		for item := range t.Iterate(items) {
			if key := t.KeyOf(a[1], item); best == nil || t.Truth(t.Binary(beats, key, bestKey)) {
				best, bestKey = item, key
			}
		}
		if best = orElse(best, a[2]); best == nil {
			panic(python.ValueError.Errorf("%s() arg is an empty sequence", name))
		}
		return best
	})
}
