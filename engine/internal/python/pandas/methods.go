package pandas

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/sparkerr"
)

func mapValue(t *python.Thread, v python.Value, a python.Args) python.Value {
	if table, ok := a[0].(*python.Dict); ok {
		return cmp.Or(table.Get(t, v), nan)
	}
	return t.Call(a[0], v)
}

var dtypes = map[string]*python.Class{
	"int": python.IntClass, "float": python.FloatClass, "double": python.FloatClass, "str": python.StrClass, "bool": python.BoolClass,
}

func asType(t *python.Thread, v python.Value, a python.Args) python.Value {
	class, ok := a[0].(*python.Class)
	if !ok {
		if class, ok = dtypes[strings.TrimSuffix(a.Str(0), "64")]; !ok {
			panic(sparkerr.Unsupported("the pandas dtype %s", a.Str(0)))
		}
	}
	if v == python.None && class == python.FloatClass {
		return nan
	}
	return t.Call(class, v)
}

// round scales and rounds to even as NumPy does, which is not always what Python's round gives.
func round(_ *python.Thread, v python.Value, a python.Args) python.Value {
	scale := math.Pow10(a.Int(0))
	rounded := math.RoundToEven(python.ToFloat(v)*scale) / scale
	if _, ok := v.(python.Int); ok {
		return python.Truncate(rounded)
	}
	return python.Float(rounded)
}

func clip(t *python.Thread, v python.Value, a python.Args) python.Value {
	switch {
	case a.Given(0) && t.Less(v, a[0]):
		return a[0]
	case a.Given(1) && t.Less(a[1], v):
		return a[1]
	}
	return v
}

func choose(keep bool, v, other python.Value) python.Value {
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
	elementwise("abs|__abs__()", func(t *python.Thread, v python.Value, _ python.Args) python.Value {
		return choose(!t.Less(v, python.Int(0)), v, t.Unary("-", v))
	})
	elementwise("isna|isnull()", func(_ *python.Thread, v python.Value, _ python.Args) python.Value { return python.Bool(isMissing(v)) })
	elementwise("notna|notnull()", func(_ *python.Thread, v python.Value, _ python.Args) python.Value { return python.Bool(!isMissing(v)) })
	elementwise("isin(values)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		return python.Bool(t.Contains(a[0], v))
	})
	elementwise("fillna(value)", func(_ *python.Thread, v python.Value, a python.Args) python.Value {
		return choose(!isMissing(v), v, a[0])
	})
	elementwise("where(cond, other=None)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		return choose(t.Truth(a[0]), v, a[1])
	})
	elementwise("mask(cond, other=None)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		return choose(!t.Truth(a[0]), v, a[1])
	})
	elementwise("between(left, right)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		return python.Bool(t.Truth(apply(t, python.Ge, v, a[0])) && t.Truth(apply(t, python.Le, v, a[1])))
	})
}

// reduction defines a method over the values that are not missing.
func reduction(name string, f func(t *python.Thread, values []python.Value) python.Value) {
	python.Method(SeriesClass, name+"()", func(t *python.Thread, s *Series, _ python.Args) python.Value {
		t.Step(len(s.Values))
		return f(t, slices.DeleteFunc(slices.Clone(s.Values), isMissing))
	})
}

func sum(t *python.Thread, values []python.Value) python.Value {
	total := python.Value(python.Int(0))
	for _, v := range values {
		total = apply(t, python.Add, total, v)
	}
	return total
}

func mean(t *python.Thread, values []python.Value) python.Value {
	return python.Float(python.ToFloat(sum(t, values)) / float64(len(values)))
}

func init() {
	reduction("sum", sum)
	reduction("mean", mean)
	reduction("count", func(_ *python.Thread, values []python.Value) python.Value { return python.Int(len(values)) })
	reduction("std", func(t *python.Thread, values []python.Value) python.Value {
		centre, squares := python.ToFloat(mean(t, values)), 0.0
		for _, v := range values {
			squares += math.Pow(python.ToFloat(v)-centre, 2)
		}
		return python.Float(math.Sqrt(squares / float64(max(len(values)-1, 0))))
	})
	for name, largest := range map[string]bool{"min": false, "max": true} {
		reduction(name, func(t *python.Thread, values []python.Value) python.Value {
			return append(t.Smallest(1, values, nil, largest), nan)[0]
		})
	}

	list := func(s *Series) python.Value { return python.NewList(slices.Clone(s.Values)) }
	python.Constructor(SeriesClass, "(data)", func(t *python.Thread, a python.Args) python.Value { return NewSeries(slices.Clone(t.Items(a[0]))) })
	python.Method(SeriesClass, "tolist|to_list()", func(_ *python.Thread, s *Series, _ python.Args) python.Value { return list(s) })
	python.Method(SeriesClass, "__iter__()", func(t *python.Thread, s *Series, _ python.Args) python.Value { return t.Iter(list(s)) })
	python.Method(SeriesClass, "__len__()", func(_ *python.Thread, s *Series, _ python.Args) python.Value { return python.Int(len(s.Values)) })
	python.Getter(SeriesClass, "size", func(_ *python.Thread, s *Series) python.Value { return python.Int(len(s.Values)) })
	python.Method(SeriesClass, "__getitem__(key)", func(_ *python.Thread, s *Series, a python.Args) python.Value {
		i, ok := a[0].(python.Int)
		switch {
		case !ok:
			panic(sparkerr.Unsupported("indexing a pandas Series by anything but a number"))
		case i < 0 || int(i) >= len(s.Values):
			panic(python.KeyError.New(i))
		}
		return s.Values[i]
	})
	python.Method(SeriesClass, "__repr__|__setitem__|__contains__(*args)", func(*python.Thread, *Series, python.Args) python.Value {
		panic(sparkerr.Unsupported("printing, changing or searching a pandas Series; tolist() gives its values"))
	})
	python.Method(SeriesClass, "__getattr__(name)", func(_ *python.Thread, _ *Series, a python.Args) python.Value {
		panic(sparkerr.Unsupported("pandas.Series.%s", a.Str(0)))
	})
}
