package pandas

import (
	"strings"

	py "stagecraft/engine/internal/python"
	"stagecraft/engine/internal/sparkerr"
)

// stringMethods is series.str.
type stringMethods struct{ series *Series }

var stringMethodsClass = py.NewClass("pandas.core.strings.accessor.StringMethods")

func (stringMethods) Class() *py.Class { return stringMethodsClass }

// stringMethod defines a method that works on each value and passes over missing ones.
func stringMethod(signature string, f func(t *py.Thread, v py.Value, a py.Args) py.Value) {
	py.Method(stringMethodsClass, signature, func(t *py.Thread, m stringMethods, a py.Args) py.Value {
		return m.series.each(t, func(_ int, v py.Value) py.Value {
			if isMissing(v) {
				return v
			}
			return f(t, v, a)
		})
	})
}

func init() {
	py.Getter(SeriesClass, "str", func(_ *py.Thread, s *Series) py.Value { return stringMethods{s} })
	for name := range strings.FieldsSeq("upper lower title capitalize swapcase strip lstrip rstrip startswith endswith split zfill find isdigit isalpha") {
		stringMethod(name+"(*args)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
			return t.CallMethod(v, name, a.Rest(0)...)
		})
	}
	stringMethod("len()", func(t *py.Thread, v py.Value, _ py.Args) py.Value { return py.Int(t.Len(v)) })
	stringMethod("slice(start=None, stop=None, step=None)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		return t.Index(v, &py.Slice{Start: a[0], Stop: a[1], Step: a[2]})
	})
	stringMethod("get|__getitem__(i)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		item := nan
		_ = t.Catch(py.IndexError, func() { item = t.Index(v, a[0]) })
		return item
	})
	stringMethod("contains(pat, *, regex=True)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		if t.Truth(a[1]) {
			return py.Bool(t.CallMethod(t.Import("re"), "search", a[0], v) != py.None)
		}
		return py.Bool(t.Contains(v, a[0]))
	})
	stringMethod("replace(pat, repl, *, regex=False)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		if t.Truth(a[2]) {
			return t.CallMethod(t.Import("re"), "sub", a[0], a[1], v)
		}
		return t.CallMethod(v, "replace", a[0], a[1])
	})
	py.Method(stringMethodsClass, "__getattr__(name)", func(_ *py.Thread, _ stringMethods, a py.Args) py.Value {
		panic(sparkerr.Unsupported("pandas.Series.str.%s", a.Str(0)))
	})
}
