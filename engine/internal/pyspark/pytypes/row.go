package pytypes

import (
	"slices"
	"strings"

	"stagecraft/engine/internal/pyspark/pyerrors"
	py "stagecraft/engine/internal/python"
)

// A Row is a tuple whose items have names. One without names, such as Row("a", "b"), makes other rows when called.
type Row struct {
	names  []string
	values py.Tuple
}

// RowClass is pyspark.sql.Row.
var RowClass = py.NewClass(module+"Row", py.TupleClass)

// NewRow makes a row that keeps both slices.
func NewRow(names []string, values ...py.Value) *Row { return &Row{names, values} }

// Class implements python.Value.
func (*Row) Class() *py.Class { return RowClass }

// Unwrap implements python.Wrapper.
func (r *Row) Unwrap() py.Value { return r.values }

// Copy implements python.Copyable.
func (r *Row) Copy(c *py.Copier) py.Value { return &Row{r.names, c.Copy(r.values).(py.Tuple)} }

func (r *Row) field(name string) py.Value {
	if i := slices.Index(r.names, name); i >= 0 && i < len(r.values) {
		return r.values[i]
	}
	return nil
}

func constructRow(_ *py.Thread, a py.Args) py.Value {
	row, keywords := &Row{values: a.Rest(0)}, a.Keywords(1)
	if len(row.values) > 0 && len(keywords) > 0 {
		panic(pyerrors.Value("CANNOT_SET_TOGETHER", "args and kwargs should not be set together."))
	}
	for _, k := range keywords {
		row.names, row.values = append(row.names, k.Name), append(row.values, k.Value)
	}
	return row
}

func callRow(t *py.Thread, r *Row, a py.Args) py.Value {
	row := &Row{values: a.Rest(0)}
	if len(row.values) > len(r.values) {
		panic(pyerrors.Value("TOO_MANY_VALUES", "Expected %s values for `fields`, got %s.", t.Repr(r), t.Repr(row.values)))
	}
	for _, name := range r.values {
		row.names = append(row.names, t.Str(name))
	}
	return row
}

func rowRepr(t *py.Thread, r *Row, _ py.Args) py.Value {
	if r.names == nil {
		return py.Str("<Row(" + t.JoinReprs(r.values) + ")>")
	}
	items := make([]string, min(len(r.names), len(r.values)))
	for i := range items {
		items[i] = r.names[i] + "=" + t.Repr(r.values[i])
	}
	return py.Str("Row(" + strings.Join(items, ", ") + ")")
}

// rowsToDicts is asDict(recursive=True) for a value at any depth.
func rowsToDicts(t *py.Thread, v py.Value) py.Value {
	t.Enter()
	defer t.Leave()
	switch v := v.(type) {
	case *Row:
		return rowsToDicts(t, dict(t, v.names, v.values...))
	case *py.List:
		return py.ListOf(v.Items, func(item py.Value) py.Value { return rowsToDicts(t, item) })
	case *py.Dict:
		converted := py.NewDict()
		for key, item := range v.All() {
			converted.Set(t, key, rowsToDicts(t, item))
		}
		return converted
	}
	return v
}

func init() {
	py.Constructor(RowClass, "(*args, **kwargs)", constructRow)
	py.Method(RowClass, "__call__(*args)", callRow)
	py.Method(RowClass, "__repr__()", rowRepr)
	py.Getter(RowClass, "__fields__", func(_ *py.Thread, r *Row) py.Value { return py.Strings(r.names) })
	py.Method(RowClass, "asDict(recursive=False)", func(t *py.Thread, r *Row, a py.Args) py.Value {
		switch {
		case r.names == nil:
			panic(pyerrors.Type("CANNOT_CONVERT_TYPE", "Cannot convert Row into dict."))
		case t.Truth(a[0]):
			return rowsToDicts(t, r)
		}
		return dict(t, r.names, r.values...)
	})
	py.Method(RowClass, "__getitem__(item)", func(t *py.Thread, r *Row, a py.Args) py.Value {
		name, ok := a[0].(py.Str)
		if !ok {
			return t.Index(r.values, a[0])
		}
		if v := r.field(string(name)); v != nil {
			return v
		}
		panic(pyerrors.ValueError.New(name))
	})
	py.Method(RowClass, "__getattr__(item)", func(_ *py.Thread, r *Row, a py.Args) py.Value {
		if v := r.field(a.Str(0)); v != nil {
			return v
		}
		panic(py.AttributeError.New(a[0]))
	})
	py.Method(RowClass, "__setattr__(key, value)", func(*py.Thread, *Row, py.Args) py.Value {
		panic(py.RuntimeError.Errorf("Row is read-only"))
	})
	py.Method(RowClass, "__contains__(item)", func(t *py.Thread, r *Row, a py.Args) py.Value {
		if r.names == nil {
			return py.Bool(t.Contains(r.values, a[0]))
		}
		return py.Bool(t.Contains(py.Strings(r.names), a[0]))
	})
}
