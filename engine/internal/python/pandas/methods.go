package pandas

import (
	"cmp"
	"math"
	"strings"

	py "stagecraft/engine/internal/python"
	"stagecraft/engine/internal/sparkerr"
)

func mapValue(t *py.Thread, v py.Value, a py.Args) py.Value {
	if table, ok := a[0].(*py.Dict); ok {
		return cmp.Or(table.Get(t, v), nan)
	}
	return t.Call(a[0], v)
}

var dtypes = map[string]*py.Class{
	"int": py.IntClass, "float": py.FloatClass, "double": py.FloatClass, "str": py.StrClass, "bool": py.BoolClass,
}

func asType(t *py.Thread, v py.Value, a py.Args) py.Value {
	class, ok := a[0].(*py.Class)
	if !ok {
		if class, ok = dtypes[strings.TrimSuffix(a.Str(0), "64")]; !ok {
			panic(sparkerr.Unsupported("the pandas dtype %s", a.Str(0)))
		}
	}
	if v == py.None && class == py.FloatClass {
		return nan
	}
	return t.Call(class, v)
}

// round scales and rounds to even as NumPy does, which is not always what Python's round gives.
func round(_ *py.Thread, v py.Value, a py.Args) py.Value {
	scale := math.Pow10(a.Int(0))
	rounded := math.RoundToEven(py.ToFloat(v)*scale) / scale
	if _, ok := v.(py.Int); ok {
		return py.Truncate(rounded)
	}
	return py.Float(rounded)
}

func clip(t *py.Thread, v py.Value, a py.Args) py.Value {
	switch {
	case a.Given(0) && t.Less(v, a[0]):
		return a[0]
	case a.Given(1) && t.Less(a[1], v):
		return a[1]
	}
	return v
}

func choose(keep bool, v, other py.Value) py.Value {
	if keep {
		return v
	}
	return other
}

func init() {
	elementwise("apply|map(func)", mapValue)
	elementwise("astype(dtype)", asType)
	elementwise("round|__round__(decimals=0)", round)
	elementwise("clip(lower=None, upper=None)", clip)
	elementwise("abs|__abs__()", func(t *py.Thread, v py.Value, _ py.Args) py.Value {
		return choose(!t.Less(v, py.Int(0)), v, t.Unary("-", v))
	})
	elementwise("isna|isnull()", func(_ *py.Thread, v py.Value, _ py.Args) py.Value { return py.Bool(isMissing(v)) })
	elementwise("notna|notnull()", func(_ *py.Thread, v py.Value, _ py.Args) py.Value { return py.Bool(!isMissing(v)) })
	elementwise("isin(values)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		return py.Bool(t.Contains(a[0], v))
	})
	elementwise("fillna(value)", func(_ *py.Thread, v py.Value, a py.Args) py.Value {
		return choose(!isMissing(v), v, a[0])
	})
	elementwise("where(cond, other=None)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		return choose(t.Truth(a[0]), v, a[1])
	})
	elementwise("mask(cond, other=None)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		return choose(!t.Truth(a[0]), v, a[1])
	})
	elementwise("between(left, right)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		return py.Bool(t.Truth(apply(t, py.Ge, v, a[0])) && t.Truth(apply(t, py.Le, v, a[1])))
	})
}
