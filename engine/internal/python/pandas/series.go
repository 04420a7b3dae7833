// Package pandas is as much of pandas.Series as a scalar pandas UDF needs.
package pandas

import (
	"math"

	"stagecraft/engine/internal/python"
)

// A Series is a column of values under the index 0, 1, 2 and so on.
type Series struct{ Values []python.Value }

// SeriesClass is pandas.Series.
var SeriesClass = python.NewClass("pandas.core.series.Series")

var nan python.Value = python.Float(math.NaN())

// Class implements python.Value.
func (*Series) Class() *python.Class { return SeriesClass }

// NewSeries makes a Series that owns values. As in pandas, numbers with a float
// or a None among them all become floats, and None becomes NaN.
func NewSeries(values []python.Value) *Series {
	var ints, floats, missing int
	for _, v := range values {
		switch v.Class() {
		case python.IntClass:
			ints++
		case python.FloatClass:
			floats++
		case python.None.Class():
			missing++
		}
	}
	if ints+floats+missing == len(values) && ints < len(values) && missing < len(values) {
		for i, v := range values {
			if values[i] = nan; v != python.None {
				values[i] = python.Float(python.ToFloat(v))
			}
		}
	}
	return &Series{values}
}

// Copy implements python.Copyable.
func (s *Series) Copy(c *python.Copier) python.Value {
	return python.CopyOnce(c, s, func(clone *Series) { clone.Values = c.CopyAll(s.Values) })
}

// Module fills in the pandas module.
func Module(m *python.Module) {
	m.Add(SeriesClass)
}
