package csv

import (
	"strings"

	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/source/format"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/types"
)

// ParseLine is from_csv: one record as a struct.
func (f *Format) ParseLine(line string, t *types.Type) (any, error) {
	if err := f.checkFlat(t); err != nil {
		return nil, err
	}
	in := &format.Input{Split: format.Split{Start: 1}, Note: func(string) {}, Given: func(yield func([]byte, error) bool) { yield([]byte(line), nil) }}
	for batch, err := range f.Read(in, format.Request{DataSchema: t.Fields, Required: t.Fields}) {
		if err != nil {
			return nil, err
		}
		return batch.Rows()[0], nil
	}
	return make([]any, len(t.Fields)), nil
}

// Line is to_csv: a struct as one record.
func (f *Format) Line(row []any, t *types.Type) (any, error) {
	if err := f.checkFlat(t); err != nil {
		return nil, err
	}
	text := f.appendRow(nil, len(row), func(i int) (string, bool) {
		if row[i] == nil {
			return "", false
		}
		return f.printer(t.Fields[i].Type, column.Constant(t.Fields[i].Type, row[i], 1))(0), true
	})
	return strings.TrimSuffix(string(text), "\n"), nil
}

func (f *Format) checkFlat(t *types.Type) error {
	for _, field := range t.Fields {
		if !f.Supports(field.Type) && field.Type != types.Null {
			return sparkerr.Unsupported("a field of type %s in from_csv or to_csv", field.Type)
		}
	}
	return nil
}
