package python

import (
	"slices"
	"strings"
)

// An Op is a binary operator.
type Op int

// The binary operators, and from Eq on the comparisons.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	And
	Or
	Xor
	LeftShift
	RightShift
	MatMul
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
)

type operator struct{ symbol, method, reflected string }

var operators = []operator{
	Add: {"+", "__add__", "__radd__"}, Sub: {"-", "__sub__", "__rsub__"}, Mul: {"*", "__mul__", "__rmul__"},
	Div: {"/", "__truediv__", "__rtruediv__"}, FloorDiv: {"//", "__floordiv__", "__rfloordiv__"},
	Mod: {"%", "__mod__", "__rmod__"}, Pow: {"**", "__pow__", "__rpow__"},
	And: {"&", "__and__", "__rand__"}, Or: {"|", "__or__", "__ror__"}, Xor: {"^", "__xor__", "__rxor__"},
	LeftShift: {"<<", "__lshift__", "__rlshift__"}, RightShift: {">>", "__rshift__", "__rrshift__"},
	MatMul: {"@", "__matmul__", "__rmatmul__"},
	Eq:     {"==", "__eq__", "__eq__"}, Ne: {"!=", "__ne__", "__ne__"},
	Lt: {"<", "__lt__", "__gt__"}, Le: {"<=", "__le__", "__ge__"},
	Gt: {">", "__gt__", "__lt__"}, Ge: {">=", "__ge__", "__le__"},
}

// OpFor returns the operator that is written as symbol.
func OpFor(symbol string) Op {
	return Op(slices.IndexFunc(operators, func(o operator) bool { return o.symbol == symbol }))
}

// Method is the name of the operator's special method, such as __add__.
func (op Op) Method() string { return operators[op].method }

// Reflected is the name of the method that is tried on the right operand.
func (op Op) Reflected() string { return operators[op].reflected }

// Binary applies any operator. A comparison need not give a bool.
func (t *Thread) Binary(op Op, a, b Value) Value {
	if op >= Eq {
		return t.compare(op, a, b)
	}
	if result := t.nativeBinary(op, a, b); result != nil {
		return result
	}
	if result := t.overloaded(op, a, b); result != nil {
		return result
	}
	if result := t.nativeBinary(op, Unwrap(a), Unwrap(b)); result != nil {
		return result
	}
	panic(operandError(op, a, b))
}

// overloaded asks each operand in turn, and returns nil if both decline.
func (t *Thread) overloaded(op Op, a, b Value) Value {
	if result := t.special(a, op.Method(), b); result != nil && result != NotImplemented {
		return result
	}
	if result := t.special(b, op.Reflected(), a); result != NotImplemented {
		return result
	}
	return nil
}

func operandError(op Op, a, b Value) error {
	switch {
	case op == Add && isSequence(a):
		return TypeError.Errorf("can only concatenate %s (not \"%s\") to %[1]s", TypeName(a), TypeName(b))
	case op == Mul && isSequence(a):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(b))
	case op == Mul && isSequence(b):
		return operandError(op, b, a)
	}
	symbol := strings.Replace(operators[op].symbol, "**", "** or pow()", 1)
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(a), TypeName(b))
}

// nativeBinary applies op to built-in values, or returns nil if it does not apply.
func (t *Thread) nativeBinary(op Op, a, b Value) Value {
	switch x := a.(type) {
	case Int, Float, Bool, BigInt:
		if result := t.arithmetic(op, a, b); result != nil || op != Mul || !isSequence(b) {
			return result
		}
		return t.repeat(b, a)
	case *Set:
		if y, ok := b.(*Set); ok {
			return x.combine(t, op, y)
		}
	case *Dict:
		if y, ok := b.(*Dict); ok && op == Or {
			merged := x.Clone(t)
			merged.Update(t, y)
			return merged
		}
	case Str:
		if op == Mod {
			return Str(t.percentFormat(string(x), b))
		}
	}
	switch op {
	case Add:
		return t.concat(a, b)
	case Mul:
		return t.repeat(a, b)
	default:
		return nil
	}
}

// InPlace is the value that a op= b assigns.
func (t *Thread) InPlace(op Op, a, b Value) Value {
	switch x := a.(type) {
	case Int, Float, Str:
		return t.Binary(op, a, b)
	case *List:
		if op == Add {
			x.extend(t, b)
			return x
		}
	case *Set:
		if y, ok := b.(*Set); ok && !x.Frozen && x.combineInPlace(t, op, y) {
			return x
		}
	case *Dict:
		if op == Or {
			x.Update(t, b)
			return x
		}
	}
	if result := t.special(a, "__i"+op.Method()[2:], b); result != nil && result != NotImplemented {
		return result
	}
	return t.Binary(op, a, b)
}

func (s *Set) combineInPlace(t *Thread, op Op, other *Set) bool {
	if op == Or {
		s.Update(t, other)
		return true
	}
	result, ok := s.combine(t, op, other).(*Set)
	if ok {
		*s = *result
	}
	return ok
}

var unaryMethods = map[string]string{"-": "__neg__", "+": "__pos__", "~": "__invert__"}

// Unary is -v, +v or ~v.
func (t *Thread) Unary(symbol string, v Value) Value {
	if result := t.special(v, unaryMethods[symbol]); result != nil {
		return result
	}
	switch n := Unwrap(v).(type) {
	case Int, Bool, BigInt:
		switch symbol {
		case "-":
			return t.Binary(Sub, Int(0), n)
		case "~":
			return t.Binary(Sub, Int(-1), n)
		}
		return t.Binary(Add, Int(0), n)
	case Float:
		switch symbol {
		case "-":
			return -n
		case "+":
			return n
		}
	}
	panic(TypeError.Errorf("bad operand type for unary %s: '%s'", symbol, TypeName(v)))
}

// Truth is bool(v).
func (t *Thread) Truth(v Value) bool {
	switch v := v.(type) {
	case Bool:
		return bool(v)
	case Int:
		return v != 0
	case Float:
		return v != 0
	case Str:
		return v != ""
	case *singleton:
		return v != None
	}
	if n, ok := nativeLen(v); ok {
		return n > 0
	}
	if result := t.special(v, "__bool__"); result != nil {
		return result == True
	}
	if n := t.special(v, "__len__"); n != nil {
		return ToInt(n) > 0
	}
	inner := unwrapOnce(v)
	return inner == nil || t.Truth(inner)
}
