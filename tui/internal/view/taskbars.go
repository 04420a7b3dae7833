package view

import (
	"cmp"
	"fmt"
	"slices"

	"stagecraft/engine/trace"
	"stagecraft/tui/internal/theme"
)

// TaskBars draws a stage's box, and below it the rows that its busiest tasks read. A stage that read none gives no lines.
func TaskBars(stage *trace.Stage, most, width int) []string {
	busy := slices.DeleteFunc(slices.Clone(stage.TaskList), func(t trace.Task) bool { return rowsIn(t) == 0 })
	if len(busy) == 0 {
		return nil
	}
	slices.SortStableFunc(busy, func(a, b trace.Task) int { return cmp.Compare(rowsIn(b), rowsIn(a)) })
	largest, shown := rowsIn(busy[0]), busy[:min(len(busy), most)]
	slices.SortFunc(shown, func(a, b trace.Task) int { return cmp.Compare(a.Partition, b.Partition) })
	straggler, _, skewed := Straggler(stage)
	const flag = " straggler"
	track := width - len("  199  "+Number(largest)+"  "+flag)
	var rows [][]string
	for _, task := range shown {
		bar := theme.Accent.Render(Bar(rowsIn(task), largest, track))
		if skewed && task.Partition == straggler.Partition {
			bar = theme.Bad.Render(Bar(largest, largest, track) + flag)
		}
		rows = append(rows, []string{theme.Dim.Render(fmt.Sprintf("%5d", task.Partition)), Number(rowsIn(task)), bar})
	}
	lines := append([]string{stageBox(stage)}, Table("rrl", rows)...)
	if rest, empty := len(busy)-len(shown), len(stage.TaskList)-len(busy); rest+empty > 0 {
		lines = append(lines, theme.Dim.Render("    and "+leftOut(rest, empty)))
	}
	return lines
}

func leftOut(smaller, empty int) string {
	switch {
	case empty == 0:
		return Count(smaller, "smaller task")
	case smaller == 0:
		return Count(empty, "empty task")
	default:
		return Number(smaller) + " smaller, " + Number(empty) + " empty"
	}
}
