package python

import (
	"iter"
	"slices"
)

// An Iterator gives values one at a time, on the thread that made it.
type Iterator struct {
	class *Class
	// Next returns the next value, or nil from the end on.
	Next func() Value
}

// The classes of iterators that have no other name.
var (
	IteratorClass  = NewClass("iterator")
	GeneratorClass = NewClass("generator", IteratorClass)
)

// NewIterator makes an iterator of class c, which is IteratorClass or a subclass.
func NewIterator(c *Class, next func() Value) *Iterator { return &Iterator{c, next} }

// Class implements Value.
func (it *Iterator) Class() *Class { return it.class }

// Copy implements Copyable.
func (it *Iterator) Copy(*Copier) Value {
	panic(TypeError.Errorf("cannot pickle '%s' object", it.class.Name))
}

// Generate makes a generator out of a Go sequence, which may raise.
func (t *Thread) Generate(values iter.Seq[Value]) *Iterator {
	t.Alloc(4096) // a coroutine's stack
	next, stop := iter.Pull(values)
	forget := t.OnClose(stop)
	running := false
	return NewIterator(GeneratorClass, func() Value {
		if running {
			panic(ValueError.Errorf("generator already executing"))
		}
		running = true
		defer func() { running = false }()
		t.Step(2)
		t.Enter()
		v, ok := next()
		t.Leave()
		if !ok {
			forget()
		}
		return v
	})
}

// Thrown, as a thread's Local, holds an exception for the next generator that
// resumes to raise at its yield.
type Thrown struct{ Exception *Exception }

// Iter is iter(v).
func (t *Thread) Iter(v Value) *Iterator {
	next := t.nextFunc(v)
	if next == nil {
		panic(TypeError.Errorf("'%s' object is not iterable", TypeName(v)))
	}
	if it, ok := v.(*Iterator); ok {
		return it
	}
	return NewIterator(IteratorClass, next)
}

// IsIterable reports whether iter(v) would work.
func IsIterable(v Value) bool {
	switch Unwrap(v).(type) {
	case *Iterator, *List, Tuple, Str, Bytes, ByteArray, Range, *Dict, *Set:
		return true
	}
	return v.Class().Lookup("__iter__") != nil
}

func (t *Thread) nextFunc(v Value) func() Value {
	switch v := v.(type) {
	case *Iterator:
		return v.Next
	case *List:
		return nextItem(&v.Items)
	case Tuple:
		return nextItem((*[]Value)(&v))
	case Str:
		return v.nextChar()
	case Bytes:
		return nextIndex(len(v), func(i int) Value { return Int(v[i]) })
	case ByteArray:
		return t.nextFunc(Bytes(v))
	case Range:
		return nextIndex(v.Len(), func(i int) Value { return Int(v.At(i)) })
	case *Dict:
		return v.next(func(e *entry) Value { return e.key })
	case *Set:
		return v.next()
	case *Class:
		if members, isEnum := v.Own("__members__").(*Dict); isEnum {
			return members.next(func(e *entry) Value { return e.value })
		}
	}
	return t.nextOfObject(v)
}

func (t *Thread) nextOfObject(v Value) func() Value {
	if it := t.special(v, "__iter__"); it != nil {
		if _, ok := it.(*Iterator); ok || it.Class().Lookup("__next__") == nil {
			return t.Iter(it).Next
		}
		return func() (next Value) {
			_ = t.Catch(StopIteration, func() { next = t.special(it, "__next__") })
			return next
		}
	}
	if inner := unwrapOnce(v); inner != nil {
		return t.nextFunc(inner)
	}
	if v.Class().Lookup("__getitem__") == nil || v.Class() == TypeClass {
		return nil
	}
	i := Int(-1)
	return func() (next Value) {
		i++
		_ = t.Catch(IndexError, func() { next = t.Index(v, i) })
		return next
	}
}

// nextItem sees the items that are appended while it runs, as Python does.
func nextItem(items *[]Value) func() Value {
	i := 0
	return func() Value {
		if i >= len(*items) {
			return nil
		}
		i++
		return (*items)[i-1]
	}
}

func nextIndex(n int, at func(int) Value) func() Value {
	i := 0
	return func() Value {
		if i >= n {
			return nil
		}
		i++
		return at(i - 1)
	}
}

// Iterate yields the items of v, at a step each.
func (t *Thread) Iterate(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		next := t.Iter(v).Next
		for item := next(); item != nil && yield(item); item = next() {
			t.Step(1)
		}
	}
}

// Items returns the items of v in a new slice.
func (t *Thread) Items(v Value) []Value {
	var items []Value
	switch v := v.(type) {
	case *List:
		return t.Items(Tuple(v.Items))
	case Tuple:
		t.AllocItems(len(v), valueBytes)
		return slices.Clone(v)
	case Range:
		t.AllocItems(v.Len(), valueBytes)
		items = make([]Value, 0, v.Len())
	}
	for item := range t.Iterate(v) {
		items = Append(items, item)
	}
	return items
}

// Unpack returns the n items of v, as a, b = v does. The caller must not change them.
func (t *Thread) Unpack(v Value, n int) []Value {
	if tuple, ok := v.(Tuple); ok && len(tuple) == n {
		return tuple
	}
	next := t.nextFunc(v)
	if next == nil {
		panic(TypeError.Errorf("cannot unpack non-iterable %s object", TypeName(v)))
	}
	items := make([]Value, n)
	for i := range items {
		if items[i] = next(); items[i] == nil {
			panic(ValueError.Errorf("not enough values to unpack (expected %d, got %d)", n, i))
		}
	}
	if next() != nil {
		panic(ValueError.Errorf("too many values to unpack (expected %d)", n))
	}
	return items
}

func init() {
	Method(IteratorClass, "__iter__()", func(_ *Thread, it *Iterator, _ Args) Value { return it })
	Method(IteratorClass, "__next__()", func(_ *Thread, it *Iterator, _ Args) Value {
		if v := it.Next(); v != nil {
			return v
		}
		panic(StopIteration.New())
	})
	GeneratorClass.Lacks("send throw close")
}
