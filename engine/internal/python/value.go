package python

import (
	"math/big"
	"reflect"
)

// A Value is a Python object. A nil Value is never an object: it stands for an
// unbound name, an argument left out, or the end of an iteration.
type Value interface{ Class() *Class }

type (
	// Bool is bool.
	Bool bool
	// Int is an int that fits in 64 bits.
	Int int64
	// BigInt is an int that does not fit in an Int. NewInt makes one.
	BigInt struct{ *big.Int }
	// Float is float.
	Float float64
	// Str is str, held as UTF-8.
	Str string
	// Bytes is bytes.
	Bytes string
	// ByteArray is a bytearray that cannot be changed.
	ByteArray string
	// Tuple is tuple. Go's == panics on two of them; use Is or Thread.Equal.
	Tuple []Value
	// List is list.
	List struct{ Items []Value }
	// Slice is the a:b:c of a subscript. A part that was left out is None.
	Slice struct{ Start, Stop, Step Value }
	// Range is range.
	Range struct{ Start, Stop, Step int }

	singleton struct {
		name  string
		class *Class
	}
)

// Python's constants.
var (
	None           Value = &singleton{"None", NewClass("NoneType")}
	NotImplemented Value = &singleton{"NotImplemented", NewClass("NotImplementedType")}
	Ellipsis       Value = &singleton{"Ellipsis", NewClass("ellipsis")}
	True           Value = Bool(true)
	False          Value = Bool(false)
)

// The built-in classes.
var (
	ObjectClass    = rootClass()
	TypeClass      = NewClass("type")
	IntClass       = NewClass("int")
	BoolClass      = NewClass("bool", IntClass)
	FloatClass     = NewClass("float")
	StrClass       = NewClass("str")
	BytesClass     = NewClass("bytes")
	ByteArrayClass = NewClass("bytearray")
	TupleClass     = NewClass("tuple")
	ListClass      = NewClass("list")
	DictClass      = NewClass("dict")
	SetClass       = NewClass("set")
	FrozenSetClass = NewClass("frozenset")
	SliceClass     = NewClass("slice")
	RangeClass     = NewClass("range")
)

// Class implements Value.
func (Bool) Class() *Class { return BoolClass }

// Class implements Value.
func (Int) Class() *Class { return IntClass }

// Class implements Value.
func (BigInt) Class() *Class { return IntClass }

// Class implements Value.
func (Float) Class() *Class { return FloatClass }

// Class implements Value.
func (Str) Class() *Class { return StrClass }

// Class implements Value.
func (Bytes) Class() *Class { return BytesClass }

// Class implements Value.
func (ByteArray) Class() *Class { return ByteArrayClass }

// Class implements Value.
func (Tuple) Class() *Class { return TupleClass }

// Class implements Value.
func (*List) Class() *Class { return ListClass }

// Class implements Value.
func (*Slice) Class() *Class { return SliceClass }

// Class implements Value.
func (Range) Class() *Class { return RangeClass }

func (s *singleton) Class() *Class { return s.class }

// NewList makes a list that owns items.
func NewList(items []Value) *List { return &List{Items: items} }

// ListOf makes a list by converting each item.
func ListOf[T any, V Value](items []T, convert func(T) V) *List {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return NewList(values)
}

// Strings makes a list of str.
func Strings(items []string) *List {
	return ListOf(items, func(s string) Str { return Str(s) })
}

// NewInt gives n as an Int where it fits, and otherwise as a BigInt that owns it.
func NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return BigInt{n}
}

// A Wrapper is an instance of a subclass of a built-in type, as a named tuple is
// of tuple. Whatever its class does not define, the wrapped value does.
type Wrapper interface {
	Value
	// Unwrap returns the wrapped value, or nil if there is none.
	Unwrap() Value
}

// Unwrap returns the built-in value inside v, or v itself.
func Unwrap(v Value) Value {
	for inner := unwrapOnce(v); inner != nil; inner = unwrapOnce(v) {
		v = inner
	}
	return v
}

func unwrapOnce(v Value) Value {
	if w, ok := v.(Wrapper); ok {
		return w.Unwrap()
	}
	return nil
}

// As finds the T that v is or wraps.
func As[T any](v Value) (T, bool) {
	for ; v != nil; v = unwrapOnce(v) {
		if found, ok := v.(T); ok {
			return found, true
		}
	}
	var zero T
	return zero, false
}

// Is is Python's is operator.
func Is(a, b Value) bool {
	switch x := a.(type) {
	case *singleton, Bool, Int, Str:
		return a == b
	case Tuple:
		y, ok := b.(Tuple)
		return ok && len(x) == len(y) && (len(x) == 0 || &x[0] == &y[0])
	case *Class:
		y, ok := b.(*Class)
		return ok && x.identity() == y.identity()
	}
	return reflect.TypeOf(a).Comparable() && a == b
}

// TypeName is type(v).__name__.
func TypeName(v Value) string { return v.Class().Name }
