// Package pyframe is as much of pandas.DataFrame as scripts need on their way
// into Spark and out of it: to build one, to read its columns and to print it.
package pyframe

import (
	"slices"

	py "stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/pandas"
	"stagecraft/engine/internal/sparkerr"
)

// A Frame is a table with the default index. It never changes.
type Frame struct {
	Names []string
	// Unprintable marks values that pandas prints in a way of their own, such as float32.
	Unprintable bool
	columns     [][]py.Value
	length      int
}

// index is frame.columns.
type index struct{ names py.Tuple }

var (
	// Class is pandas.DataFrame.
	Class      = py.NewClass("pandas.core.frame.DataFrame")
	indexClass = py.NewClass("pandas.core.indexes.base.Index")
)

// Class implements python.Value.
func (*Frame) Class() *py.Class { return Class }

func (*index) Class() *py.Class   { return indexClass }
func (i *index) Unwrap() py.Value { return i.names }

// FromRecords builds a frame from rows that each have a value for every name.
func FromRecords(t *py.Thread, names []string, records []py.Value) *Frame {
	columns := make([][]py.Value, len(names))
	for _, record := range records {
		for i, value := range t.Unpack(record, len(names)) {
			columns[i] = append(columns[i], value)
		}
	}
	return fromColumns(names, columns)
}

func fromColumns(names []string, columns [][]py.Value) *Frame {
	f := &Frame{Names: names}
	for i, values := range columns {
		if i > 0 && len(values) != f.length {
			panic(py.ValueError.Errorf("All arrays must be of the same length"))
		}
		f.columns, f.length = append(f.columns, pandas.NewSeries(values).Values), len(values)
	}
	return f
}

// Records lists the rows as tuples.
func (f *Frame) Records() *py.List {
	records := make([]py.Value, f.length)
	for i := range records {
		record := make(py.Tuple, len(f.columns))
		for j, values := range f.columns {
			record[j] = values[i]
		}
		records[i] = record
	}
	return py.NewList(records)
}

func construct(t *py.Thread, a py.Args) py.Value {
	var names []string
	data, isDict := a[0].(*py.Dict)
	switch {
	case isDict && !a.Given(1):
		var columns [][]py.Value
		for name, values := range data.All() {
			names, columns = append(names, py.ToStr(name)), append(columns, t.Items(values))
		}
		return fromColumns(names, columns)
	case !isDict && a.Given(1):
		for name := range t.Iterate(a[1]) {
			names = append(names, py.ToStr(name))
		}
		return FromRecords(t, names, t.Items(a[0]))
	}
	panic(sparkerr.Unsupported("pandas.DataFrame other than from a dict of lists, or from rows with columns="))
}

func (f *Frame) column(key py.Value) py.Value {
	name, ok := key.(py.Str)
	if !ok {
		panic(sparkerr.Unsupported("indexing a pandas DataFrame by anything but one column's name"))
	}
	i := slices.Index(f.Names, string(name))
	if i < 0 {
		panic(py.KeyError.New(name))
	}
	return pandas.NewSeries(slices.Clone(f.columns[i]))
}

func init() {
	py.Constructor(Class, "(data, *, columns=None)", construct)
	py.Method(Class, "__repr__()", func(t *py.Thread, f *Frame, _ py.Args) py.Value { return py.Str(f.format(t)) })
	py.Method(Class, "__len__()", func(_ *py.Thread, f *Frame, _ py.Args) py.Value { return py.Int(f.length) })
	py.Method(Class, "__iter__()", func(t *py.Thread, f *Frame, _ py.Args) py.Value { return t.Iter(py.Strings(f.Names)) })
	py.Method(Class, "__getitem__(key)", func(_ *py.Thread, f *Frame, a py.Args) py.Value { return f.column(a[0]) })
	py.Method(Class, "__setitem__(key, value)", func(*py.Thread, *Frame, py.Args) py.Value {
		panic(sparkerr.Unsupported("changing a pandas DataFrame"))
	})
	py.Method(Class, "__getattr__(name)", func(_ *py.Thread, f *Frame, a py.Args) py.Value {
		if !slices.Contains(f.Names, a.Str(0)) {
			panic(sparkerr.Unsupported("pandas.DataFrame.%s", a.Str(0)))
		}
		return f.column(a[0])
	})
	py.Method(Class, "head(n=5)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		first := FromRecords(t, f.Names, t.Items(t.Index(f.Records(), &py.Slice{Start: py.None, Stop: a[0], Step: py.None})))
		first.Unprintable = f.Unprintable
		return first
	})
	py.Getter(Class, "shape", func(_ *py.Thread, f *Frame) py.Value { return py.Tuple{py.Int(f.length), py.Int(len(f.Names))} })
	py.Getter(Class, "empty", func(_ *py.Thread, f *Frame) py.Value { return py.Bool(f.length == 0) })
	py.Getter(Class, "columns", func(_ *py.Thread, f *Frame) py.Value { return &index{py.Strings(f.Names).Items} })

	py.Method(indexClass, "tolist|to_list()", func(_ *py.Thread, i *index, _ py.Args) py.Value { return py.NewList(slices.Clone(i.names)) })
	py.Method(indexClass, "__repr__()", func(t *py.Thread, i *index, _ py.Args) py.Value {
		return py.Str(fitting("Index([" + t.JoinReprs(i.names) + "], dtype='object')"))
	})
	py.Method(indexClass, "__getattr__(name)", func(_ *py.Thread, _ *index, a py.Args) py.Value {
		panic(sparkerr.Unsupported("pandas.Index.%s", a.Str(0)))
	})
}
