package pandas

import (
	"strings"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/sparkerr"
)

// stringMethods is series.str.
type stringMethods struct{ series *Series }

var stringMethodsClass = python.NewClass("pandas.core.strings.accessor.StringMethods")

func (stringMethods) Class() *python.Class { return stringMethodsClass }

// stringMethod defines a method that works on each value and passes over missing ones.
func stringMethod(signature string, f func(t *python.Thread, v python.Value, a python.Args) python.Value) {
	python.Method(stringMethodsClass, signature, func(t *python.Thread, m stringMethods, a python.Args) python.Value {
		return m.series.each(t, func(_ int, v python.Value) python.Value {
			if isMissing(v) {
				return v
			}
			return f(t, v, a)
		})
	})
}

func init() {
	python.Getter(SeriesClass, "str", func(_ *python.Thread, s *Series) python.Value { return stringMethods{s} })
	for name := range strings.FieldsSeq("upper lower title capitalize swapcase strip lstrip rstrip startswith endswith split zfill find isdigit isalpha") {
		stringMethod(name+"(*args)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
			return t.CallMethod(v, name, a.Rest(0)...)
		})
	}
	stringMethod("len()", func(t *python.Thread, v python.Value, _ python.Args) python.Value { return python.Int(t.Len(v)) })
	stringMethod("slice(start=None, stop=None, step=None)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		return t.Index(v, &python.Slice{Start: a[0], Stop: a[1], Step: a[2]})
	})
	stringMethod("get|__getitem__(i)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		item := nan
		_ = t.Catch(python.IndexError, func() { item = t.Index(v, a[0]) })
		return item
	})
	stringMethod("contains(pat, *, regex=True)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		if t.Truth(a[1]) {
			return python.Bool(t.CallMethod(t.Import("re"), "search", a[0], v) != python.None)
		}
		return python.Bool(t.Contains(v, a[0]))
	})
	stringMethod("replace(pat, repl, *, regex=False)", func(t *python.Thread, v python.Value, a python.Args) python.Value {
		if t.Truth(a[2]) {
			return t.CallMethod(t.Import("re"), "sub", a[0], a[1], v)
		}
		return t.CallMethod(v, "replace", a[0], a[1])
	})
	python.Method(stringMethodsClass, "__getattr__(name)", func(_ *python.Thread, _ stringMethods, a python.Args) python.Value {
		panic(sparkerr.Unsupported("pandas.Series.str.%s", a.Str(0)))
	})
}
