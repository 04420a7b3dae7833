package python

import (
	"strings"
	"unicode/utf8"
)

func nativeLen(v Value) (int, bool) {
	switch v := v.(type) {
	case Str:
		return utf8.RuneCountInString(string(v)), true
	case Bytes:
		return len(v), true
	case ByteArray:
		return len(v), true
	case Tuple:
		return len(v), true
	case *List:
		return len(v.Items), true
	case *Dict:
		return v.size, true
	case *Set:
		return v.size, true
	case Range:
		return v.Len(), true
	}
	return 0, false
}

// Len is len(v).
func (t *Thread) Len(v Value) int {
	if s, ok := v.(Str); ok {
		t.Scan(len(s))
	}
	if n, ok := nativeLen(v); ok {
		return n
	}
	if c, ok := v.(*Class); ok && c.Own("__members__") != nil {
		return t.Len(c.Own("__members__"))
	}
	if n := t.special(v, "__len__"); n != nil {
		return ToInt(n)
	}
	if inner := unwrapOnce(v); inner != nil {
		return t.Len(inner)
	}
	panic(TypeError.Errorf("object of type '%s' has no len()", TypeName(v)))
}

// Index is v[key].
func (t *Thread) Index(v, key Value) Value {
	if item := t.nativeIndex(v, key); item != nil {
		return item
	}
	if item := t.special(v, "__getitem__", key); item != nil {
		return item
	}
	if inner := unwrapOnce(v); inner != nil {
		return t.Index(inner, key)
	}
	panic(TypeError.Errorf("'%s' object is not subscriptable", TypeName(v)))
}

func (t *Thread) nativeIndex(v, key Value) Value {
	slice, isSlice := key.(*Slice)
	switch v := v.(type) {
	case Tuple:
		if isSlice {
			return Tuple(sliceOf(t, v, slice))
		}
		return v[position(key, len(v), "tuple")]
	case *List:
		if isSlice {
			return NewList(sliceOf(t, v.Items, slice))
		}
		return v.Items[position(key, len(v.Items), "list")]
	case *Dict:
		return v.Get(t, key)
	case Str:
		return v.index(t, key)
	case Bytes:
		if isSlice {
			return Bytes(sliceOf(t, []byte(v), slice))
		}
		return Int(v[position(key, len(v), "byte")])
	case ByteArray:
		return t.nativeIndex(Bytes(v), key)
	case Range:
		if isSlice {
			r := slice.Indices(v.Len())
			return Range{v.At(r.Start), v.At(r.Stop), v.Step * r.Step}
		}
		return Int(v.At(position(key, v.Len(), "range object")))
	}
	return nil
}

// SetIndex is v[key] = item.
func (t *Thread) SetIndex(v, key, item Value) {
	switch v := v.(type) {
	case *Dict:
		v.Set(t, key, item)
	case *List:
		if slice, ok := key.(*Slice); ok {
			v.setSlice(t, slice, t.Items(item))
		} else {
			v.Items[position(key, len(v.Items), "list assignment")] = item
		}
	default:
		if t.special(v, "__setitem__", key, item) == nil {
			panic(TypeError.Errorf("'%s' object does not support item assignment", TypeName(v)))
		}
	}
}

// DelIndex is del v[key].
func (t *Thread) DelIndex(v, key Value) {
	switch v := v.(type) {
	case *Dict:
		if v.Delete(t, key) == nil {
			panic(KeyError.New(key))
		}
	case *List:
		v.remove(t, key)
	default:
		if t.special(v, "__delitem__", key) == nil {
			panic(TypeError.Errorf("'%s' object doesn't support item deletion", TypeName(v)))
		}
	}
}

// Contains is item in v.
func (t *Thread) Contains(v, item Value) bool {
	switch v := v.(type) {
	case *Dict:
		return v.Get(t, item) != nil
	case *Set:
		return v.Has(t, item)
	case Str:
		part, ok := As[Str](item)
		if !ok {
			panic(TypeError.Errorf("'in <string>' requires string as left operand, not %s", TypeName(item)))
		}
		t.Scan(len(v))
		return strings.Contains(string(v), string(part))
	case Bytes:
		if part, ok := AsBytes(item); ok {
			return strings.Contains(string(v), part)
		}
	case Range:
		if n, ok := item.(Int); ok {
			offset := int(n) - v.Start
			return offset%v.Step == 0 && offset/v.Step >= 0 && offset/v.Step < v.Len()
		}
	}
	if found := t.special(v, "__contains__", item); found != nil {
		return t.Truth(found)
	}
	if inner := unwrapOnce(v); inner != nil {
		return t.Contains(inner, item)
	}
	if !IsIterable(v) && v.Class().Lookup("__getitem__") == nil {
		panic(TypeError.Errorf("argument of type '%s' is not iterable", TypeName(v)))
	}
	for other := range t.Iterate(v) {
		if t.Same(other, item) {
			return true
		}
	}
	return false
}
