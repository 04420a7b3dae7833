package python

import (
	"slices"
	"strings"
	"unicode/utf8"
)

func isSequence(v Value) bool {
	switch v.(type) {
	case Str, Bytes, ByteArray, Tuple, *List:
		return true
	}
	return false
}

// AsBytes returns the content of a bytes or a bytearray.
func AsBytes(v Value) (string, bool) {
	switch b := Unwrap(v).(type) {
	case Bytes:
		return string(b), true
	case ByteArray:
		return string(b), true
	}
	return "", false
}

func (s Str) isASCII() bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func (s Str) nextChar() func() Value {
	return func() Value {
		if s == "" {
			return nil
		}
		_, size := utf8.DecodeRuneInString(string(s))
		char := s[:size]
		s = s[size:]
		return char
	}
}

// Len is the number of values in the range.
func (r Range) Len() int {
	if r.Step > 0 && r.Start < r.Stop {
		return (r.Stop-r.Start-1)/r.Step + 1
	}
	if r.Step < 0 && r.Start > r.Stop {
		return (r.Stop-r.Start+1)/r.Step + 1
	}
	return 0
}

// At is r[i], for an i within the range.
func (r Range) At(i int) int { return r.Start + i*r.Step }

// Indices returns the positions that s selects among n items.
func (s *Slice) Indices(n int) Range {
	r, low, high := Range{0, n, 1}, 0, n
	if s.Step != None {
		r.Step = ToInt(s.Step)
	}
	if r.Step == 0 {
		panic(ValueError.Errorf("slice step cannot be zero"))
	}
	if r.Step < 0 {
		r.Start, r.Stop, low, high = n-1, -1, -1, n-1
	}
	clamp := func(bound Value, otherwise int) int {
		if bound == None {
			return otherwise
		}
		if !isInteger(Unwrap(bound)) {
			panic(TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
		}
		i := ToInt(bound)
		if i < 0 {
			i += n
		}
		return max(low, min(i, high))
	}
	return Range{clamp(s.Start, r.Start), clamp(s.Stop, r.Stop), r.Step}
}

func sliceOf[T any](t *Thread, items []T, s *Slice) []T {
	r := s.Indices(len(items))
	t.AllocItems(r.Len(), valueBytes)
	picked := make([]T, r.Len())
	for i := range picked {
		picked[i] = items[r.At(i)]
	}
	return picked
}

// position turns an index, which may count from the end, into a position among n items.
func position(key Value, n int, kind string) int {
	if !isInteger(Unwrap(key)) {
		if kind == "string" {
			panic(TypeError.Errorf("string indices must be integers, not '%s'", TypeName(key)))
		}
		panic(TypeError.Errorf("%s indices must be integers or slices, not %s", strings.Fields(kind)[0], TypeName(key)))
	}
	i := ToInt(key)
	if i < 0 {
		i += n
	}
	if i < 0 || i >= n {
		panic(IndexError.Errorf("%s index out of range", kind))
	}
	return i
}

func (s Str) index(t *Thread, key Value) Value {
	t.Scan(len(s))
	slice, isSlice := key.(*Slice)
	switch ascii := s.isASCII(); {
	case ascii && !isSlice:
		i := position(key, len(s), "string")
		return s[i : i+1]
	case ascii && slice.Step == None:
		r := slice.Indices(len(s))
		return s[r.Start:max(r.Start, r.Stop)]
	case isSlice:
		return Str(sliceOf(t, []rune(s), slice))
	}
	runes := []rune(s)
	return Str(runes[position(key, len(runes), "string")])
}

func (t *Thread) concat(a, b Value) Value {
	switch x := a.(type) {
	case Str:
		if y, ok := b.(Str); ok {
			t.Alloc(len(x) + len(y))
			return x + y
		}
	case Bytes:
		if y, ok := AsBytes(b); ok {
			t.Alloc(len(x) + len(y))
			return x + Bytes(y)
		}
	case Tuple:
		if y, ok := b.(Tuple); ok {
			t.AllocItems(len(x)+len(y), valueBytes)
			return slices.Concat(x, y)
		}
	case *List:
		if y, ok := b.(*List); ok {
			t.AllocItems(len(x.Items)+len(y.Items), valueBytes)
			return NewList(slices.Concat(x.Items, y.Items))
		}
	}
	return nil
}

func (t *Thread) repeat(sequence, times Value) Value {
	if !isInteger(times) || !isSequence(sequence) {
		return nil
	}
	n := max(0, ToInt(times))
	switch s := sequence.(type) {
	case Str:
		return Str(t.Repeat(string(s), n))
	case Bytes:
		return Bytes(t.Repeat(string(s), n))
	case Tuple:
		t.AllocItems(n, len(s)*valueBytes)
		return slices.Repeat(s, n)
	case *List:
		t.AllocItems(n, len(s.Items)*valueBytes)
		return NewList(slices.Repeat(s.Items, n))
	}
	return nil
}

// Repeat is s * n.
func (t *Thread) Repeat(s string, n int) string {
	t.AllocItems(n, len(s))
	return strings.Repeat(s, max(n, 0))
}

func (l *List) extend(t *Thread, items Value) {
	more := t.Items(items)
	checkSize(len(l.Items)+len(more), valueBytes)
	l.Items = append(l.Items, more...)
}

func (l *List) setSlice(t *Thread, s *Slice, items []Value) {
	r := s.Indices(len(l.Items))
	if r.Step == 1 {
		t.AllocItems(len(l.Items)+len(items), valueBytes)
		l.Items = slices.Replace(l.Items, r.Start, max(r.Start, r.Stop), items...)
		return
	}
	if len(items) != r.Len() {
		panic(ValueError.Errorf("attempt to assign sequence of size %d to extended slice of size %d", len(items), r.Len()))
	}
	for i, item := range items {
		l.Items[r.At(i)] = item
	}
}

func (l *List) remove(t *Thread, key Value) {
	t.Scan(len(l.Items))
	s, ok := key.(*Slice)
	if !ok {
		i := position(key, len(l.Items), "list assignment")
		l.Items = slices.Delete(l.Items, i, i+1)
		return
	}
	r := s.Indices(len(l.Items))
	for i := range r.Len() {
		l.Items[r.At(i)] = nil
	}
	l.Items = slices.DeleteFunc(l.Items, func(v Value) bool { return v == nil })
}
