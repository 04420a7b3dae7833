package pandas

import (
	"math"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/sparkerr"
)

func isMissing(v python.Value) bool { return v == python.None || python.IsNaN(v) }

func isNumber(v python.Value) bool {
	switch v.(type) {
	case python.Int, python.Float, python.Bool:
		return true
	}
	return false
}

// each builds a Series from f of each position and value.
func (s *Series) each(t *python.Thread, f func(i int, v python.Value) python.Value) *Series {
	t.Step(len(s.Values))
	values := make([]python.Value, len(s.Values))
	for i, v := range s.Values {
		values[i] = f(i, v)
	}
	return NewSeries(values)
}

// at gives an operand's value for one row: its own if it is a Series, and else the operand itself.
func (s *Series) at(operand python.Value, i int) python.Value {
	other, ok := operand.(*Series)
	switch {
	case !ok:
		return operand
	case len(other.Values) != len(s.Values):
		panic(sparkerr.Unsupported("combining pandas Series of different lengths"))
	}
	return other.Values[i]
}

// apply is an operator as NumPy has it: nothing compares with a missing value, and dividing by zero raises nothing.
func apply(t *python.Thread, op python.Op, a, b python.Value) python.Value {
	switch missing := isMissing(a) || isMissing(b); {
	case missing && op >= python.Eq:
		return python.Bool(op == python.Ne)
	case missing:
		return nan
	case !isNumber(a) || !isNumber(b):
	case op == python.Mod && python.ToFloat(b) == 0:
		return nan
	case (op == python.Div || op == python.FloorDiv) && python.ToFloat(b) == 0:
		return python.Float(python.ToFloat(a) * math.Inf(1))
	}
	result := t.Binary(op, a, b)
	if _, overflows := result.(python.BigInt); overflows {
		panic(sparkerr.Unsupported("integers that overflow in a pandas Series"))
	}
	return result
}

var operatorMethods = map[python.Op]string{
	python.Add: "|add", python.Sub: "|sub", python.Mul: "|mul", python.Div: "|div", python.Pow: "|pow", python.Mod: "|mod",
	python.FloorDiv: "", python.And: "", python.Or: "", python.Xor: "",
	python.Eq: "|eq", python.Ne: "|ne", python.Lt: "|lt", python.Le: "|le", python.Gt: "|gt", python.Ge: "|ge",
}

func init() {
	for op, alias := range operatorMethods {
		elementwise(op.Method()+alias+"(other)", func(t *python.Thread, v python.Value, a python.Args) python.Value { return apply(t, op, v, a[0]) })
		if op < python.Eq {
			elementwise(op.Reflected()+"(other)", func(t *python.Thread, v python.Value, a python.Args) python.Value { return apply(t, op, a[0], v) })
		}
	}
	elementwise("__neg__()", func(t *python.Thread, v python.Value, _ python.Args) python.Value { return t.Unary("-", v) })
	elementwise("__invert__()", func(t *python.Thread, v python.Value, _ python.Args) python.Value {
		if b, ok := v.(python.Bool); ok {
			return !b
		}
		return t.Unary("~", v)
	})
	python.Method(SeriesClass, "__bool__()", func(*python.Thread, *Series, python.Args) python.Value {
		panic(python.ValueError.Errorf("The truth value of a Series is ambiguous. Use a.empty, a.bool(), a.item(), a.any() or a.all()."))
	})
}

// elementwise defines a method that works row by row. An argument that is a Series gives each row its own value.
func elementwise(signature string, f func(t *python.Thread, v python.Value, a python.Args) python.Value) {
	python.Method(SeriesClass, signature, func(t *python.Thread, s *Series, a python.Args) python.Value {
		row := make(python.Args, len(a))
		return s.each(t, func(i int, v python.Value) python.Value {
			for j, arg := range a {
				row[j] = s.at(arg, i)
			}
			return f(t, v, row)
		})
	})
}
