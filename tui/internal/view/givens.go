package view

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
)

const (
	countingRules = "A job is one entry on the Spark UI's Jobs tab. A stage counts when it ran; one that a job lists " +
		"but does not run is skipped, and is not counted. Tasks are those of the stages that ran."
	packingRule = "Each small file is a partition of its own, unless there are more files than cores."
	roundsRule  = "show() wants one row more than it prints, so 21. It reads 1 partition first. While rows are missing, " +
		"it reads ceil(1.5 × missing × partitions read ÷ rows found) more, but at most 4 times as many as it has read."
)

// Givens lists all that an exercise's answer depends on, besides its script.
func Givens(run *exercises.Run, width int) []string {
	blocks := [][]string{datasets(run.Datasets, width), settings(run.Traces.Off, width)}
	for _, layout := range run.Layouts {
		blocks = append(blocks, rowsPerPartition(layout, width))
	}
	if len(run.Layouts) > 0 {
		blocks = append(blocks, given("Rounds", roundsRule, width))
	}
	return Stack(append(blocks, given("Counting", countingRules, width), Notes(run.Traces, width))...)
}

const labelWidth = 10

func sideLabel(text string) string { return theme.Heading.Render(Pad(text, labelWidth)) }

func given(title, text string, width int) []string {
	return Label(sideLabel(title), Prose(text, width-labelWidth))
}

func datasets(all []exercises.Dataset, width int) []string {
	var lines []string
	for _, d := range all {
		facts := []string{Count(len(d.Files), d.Format+" file"), Count(d.Rows, "row")}
		for _, key := range d.Keys {
			facts = append(facts, Number(key.Distinct)+" distinct "+key.Column)
		}
		var sizes []string
		for _, file := range d.Files {
			sizes = append(sizes, Bytes(file.Bytes))
		}
		lines = append(lines, Wrap(theme.Strong.Render(Line(d.Path))+": "+Line(strings.Join(facts, ", ")), width-labelWidth)...)
		lines = append(lines, Paint(theme.Dim, Indent("  ", Text(strings.Join(sizes, ", "), width-labelWidth-2)))...)
	}
	if slices.ContainsFunc(all, func(d exercises.Dataset) bool { return len(d.Files) > 1 }) {
		lines = append(lines, Paint(theme.Dim, Prose(packingRule, width-labelWidth))...)
	}
	return Label(sideLabel("Files"), lines)
}

func settings(t *trace.Trace, width int) []string {
	text := fmt.Sprintf("Spark 3.5 on local[%d], with its defaults: 200 SQL shuffle partitions, and a broadcast threshold of 10 MiB.", t.Parallelism)
	for _, setting := range t.Settings {
		text += fmt.Sprintf("\nLine %d sets %s to %s.", setting.Line, setting.Key, setting.Value)
	}
	return given("Settings", text, width)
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
	title := Prose("Rows in each partition of "+layout.Frame+" with AQE off, so that you need not hash the keys:", width-labelWidth)
	return Label(sideLabel("Hashing"), append(title, Fold(Table("rlrl", rows), width-labelWidth)...))
}
