package python

import (
	"math"
	"math/big"
)

// ToInt returns the int that v is, and raises if it is none or is too large.
func ToInt(v Value) int {
	switch n := Unwrap(v).(type) {
	case Int:
		return int(n)
	case Bool:
		return int(n.int())
	case BigInt:
		panic(OverflowError.Errorf("Python int too large to convert to C ssize_t"))
	}
	panic(TypeError.Errorf("'%s' object cannot be interpreted as an integer", TypeName(v)))
}

// ToBig returns the int that v is, whatever its size. The caller must not change it.
func ToBig(v Value) *big.Int {
	if n, ok := As[BigInt](v); ok {
		return n.Int
	}
	return big.NewInt(int64(ToInt(v)))
}

// A Real is a number of the host's, such as a decimal, that converts to a float.
type Real interface{ Float64() float64 }

// ToFloat returns the real number that v is, and raises if it is none.
func ToFloat(v Value) float64 {
	switch n := Unwrap(v).(type) {
	case Float:
		return float64(n)
	case Int:
		return float64(n)
	case Bool:
		return float64(n.int())
	case BigInt:
		f, _ := n.Float64()
		if math.IsInf(f, 0) {
			panic(OverflowError.Errorf("int too large to convert to float"))
		}
		return f
	case Real:
		return n.Float64()
	}
	panic(TypeError.Errorf("must be real number, not %s", TypeName(v)))
}

// ToStr returns the str that v is, and raises if it is none.
func ToStr(v Value) string {
	if s, ok := As[Str](v); ok {
		return string(s)
	}
	panic(TypeError.Errorf("must be str, not %s", TypeName(v)))
}

// Truncate is int(f).
func Truncate(f float64) Value {
	switch {
	case math.IsNaN(f):
		panic(ValueError.Errorf("cannot convert float NaN to integer"))
	case math.IsInf(f, 0):
		panic(OverflowError.Errorf("cannot convert float infinity to integer"))
	case math.Abs(f) < 1<<62:
		return Int(f)
	}
	n, _ := big.NewFloat(f).Int(nil)
	return NewInt(n)
}

func (b Bool) int() Int {
	if b {
		return 1
	}
	return 0
}

// Args are the arguments of a Go function, one for each parameter of its
// signature, in order. The accessors raise TypeError for a value of another type.
type Args []Value

// Given reports whether argument i is there and is not None.
func (a Args) Given(i int) bool { return a[i] != nil && a[i] != None }

// Int returns argument i as an integer.
func (a Args) Int(i int) int { return ToInt(a[i]) }

// Float returns argument i as a real number.
func (a Args) Float(i int) float64 { return ToFloat(a[i]) }

// Str returns argument i as a string.
func (a Args) Str(i int) string { return ToStr(a[i]) }

// Rest returns what the *args parameter at i collected.
func (a Args) Rest(i int) Tuple {
	rest, _ := a[i].(Tuple)
	return rest
}

// Keywords returns what the **kwargs parameter at i collected, in the caller's order.
func (a Args) Keywords(i int) []Keyword {
	var keywords []Keyword
	if d, ok := a[i].(*Dict); ok {
		for k, v := range d.All() {
			keywords = append(keywords, Keyword{ToStr(k), v})
		}
	}
	return keywords
}
