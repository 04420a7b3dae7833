package pyframe

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	py "stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/stdlib/datetime"
	"stagecraft/engine/internal/python/stdlib/decimal"
	"stagecraft/engine/internal/sparkerr"
)

// Past these sizes pandas cuts its text short, in ways that depend on the terminal.
const (
	maxRows      = 60
	maxLineWidth = 79
	maxCellWidth = 50
)

func (f *Frame) format(t *py.Thread) string {
	switch {
	case f.length == 0:
		return "Empty DataFrame\nColumns: [" + strings.Join(f.Names, ", ") + "]\nIndex: []"
	case f.length > maxRows:
		panic(sparkerr.Unsupported("printing a pandas DataFrame of more than %d rows; print its head(), or use show()", maxRows))
	case f.Unprintable:
		panic(sparkerr.Unsupported("printing a pandas DataFrame with float32 columns; use show()"))
	}
	lines := make([]string, f.length+1)
	indexWidth := len(strconv.Itoa(f.length - 1))
	lines[0] = strings.Repeat(" ", indexWidth)
	for i := range f.length {
		lines[i+1] = fmt.Sprintf("%-*d", indexWidth, i)
	}
	for i, values := range f.columns {
		cells := formatColumn(t, f.Names[i], values)
		for row, cell := range cells {
			lines[row] = fitting(fmt.Sprintf("%s %*s", lines[row], widest(cells), cell))
		}
	}
	return strings.Join(lines, "\n")
}

func fitting(line string) string {
	if utf8.RuneCountInString(line) > maxLineWidth {
		panic(sparkerr.Unsupported("printing a pandas DataFrame wider than %d characters; use show()", maxLineWidth))
	}
	return line
}

func widest(cells []string) (width int) {
	for _, cell := range cells {
		width = max(width, utf8.RuneCountInString(cell))
	}
	return width
}

func all[T py.Value](values []py.Value) bool {
	return !slices.ContainsFunc(values, func(v py.Value) bool { _, ok := v.(T); return !ok })
}

// formatColumn gives the heading and the cells. Every cell starts with room for a sign, and so does a heading over numbers.
func formatColumn(t *py.Thread, name string, values []py.Value) []string {
	if all[py.Float](values) {
		return append([]string{" " + name}, formatFloats(values)...)
	}
	integers := all[py.Int](values)
	if integers || all[py.Bool](values) {
		name = " " + name
	}
	cells := []string{name}
	for _, v := range values {
		cell := " " + t.Str(v)
		if integers {
			cell = fmt.Sprintf("% d", v)
		}
		if !printsPlainly(v) || len(cell) > maxCellWidth || strings.ContainsAny(cell, "\t\r\n") {
			panic(sparkerr.Unsupported("printing this %s value in a pandas DataFrame; use show()", py.TypeName(v)))
		}
		cells = append(cells, cell)
	}
	return cells
}

func printsPlainly(v py.Value) bool {
	switch v.(type) {
	case py.Str, py.Int, py.Bool, datetime.Date, decimal.Decimal:
		return true
	}
	return v == py.None
}

// formatFloats gives six decimals less the zeros that all share, or exponents where that would be too long or lose a value.
func formatFloats(values []py.Value) []string {
	decimals, large, tiny := 1, false, false
	for _, v := range values {
		size := math.Abs(py.ToFloat(v))
		_, fraction, _ := strings.Cut(fmt.Sprintf("%.6f", size), ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
		large, tiny = large || size > 1e6, tiny || 0 < size && size < 1e-6
	}
	cells := floatCells(values, fmt.Sprintf("%% .%df", decimals))
	if tiny || large && widest(cells) > 12 {
		return floatCells(values, "% .6e")
	}
	return cells
}

func floatCells(values []py.Value, format string) []string {
	cells := make([]string, len(values))
	for i, v := range values {
		cells[i] = strings.NewReplacer(" NaN", "NaN", "Inf", "inf").Replace(fmt.Sprintf(format, py.ToFloat(v)))
	}
	return cells
}
