package view

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
)

const labelWidth = 10

// Givens lists all that an exercise's answer depends on, besides its script.
func Givens(run *exercises.Run, width int) []string {
	var blocks [][]string
	for _, given := range run.Givens() {
		lines := Prose(strings.Join(given.Lines, "\n"), width-labelWidth)
		if given.Layout != nil {
			lines = append(Prose(given.Lines[0], width-labelWidth), rowsPerPartition(*given.Layout, width)...)
		}
		blocks = append(blocks, Label(theme.Heading.Render(Pad(given.Label, labelWidth)), lines))
	}
	if len(blocks) == 0 {
		return nil
	}
	return Stack(append(blocks, Notes(run.Traces, width))...)
}

// rowsPerPartition is a grid, with a running total at the end of each row.
func rowsPerPartition(layout exercises.Layout, width int) []string {
	cell := len(fmt.Sprint(slices.Max(append([]int64{0}, layout.Rows...)))) + 1
	perRow := 20
	for perRow > 5 && labelWidth+perRow*cell+22 > width {
		perRow /= 2
	}
	var rows [][]string
	var first int
	var total int64
	for chunk := range slices.Chunk(layout.Rows, perRow) {
		var cells strings.Builder
		for _, count := range chunk {
			if total += count; count == 0 {
				cells.WriteString(theme.Dim.Render(PadLeft("·", cell)))
			} else {
				cells.WriteString(PadLeft(fmt.Sprint(count), cell))
			}
		}
		span := theme.Dim.Render(fmt.Sprintf("%d-%d", first, first+len(chunk)-1))
		rows = append(rows, []string{span, cells.String(), theme.Dim.Render(Number(total)), theme.Dim.Render("so far")})
		first += len(chunk)
	}
	return Fold(Table("rlrl", rows), width-labelWidth)
}
