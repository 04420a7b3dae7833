package screen

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/view"
)

// marking sets each part of an answer beside the right one.
func marking(run *exercises.Run, answer exercises.Answer, grade exercises.Grade, width int) []string {
	switch run.Kind {
	case exercises.Count:
		return markedCounts(run, answer.Counts, trace.WholeScript, width)
	case exercises.Plan:
		return markedNumber(run, answer.Number, width)
	case exercises.Fix:
		return targetLines(grade.Targets, width)
	case exercises.Explain:
		var points []string
		for i, point := range run.Points {
			points = append(points, view.Label(view.Verdict(slices.Contains(answer.Ticked, i))+" ", view.Markdown(point, width-2))...)
		}
		return view.Stack(view.Titled("Key points, marked by a person", points), typedText("Your answer", answer.Text, width), typedText("Note", answer.Note, width))
	default:
		var blocks [][]string
		for i, pick := range run.Picks {
			blocks = append(blocks, labelled(pick.Label, markedPick(pick, answer.PickedIn(i), width)))
		}
		return view.Stack(blocks...)
	}
}

func labelled(label string, lines []string) []string {
	if label == "" {
		return lines
	}
	return append([]string{theme.Strong.Render(label)}, lines...)
}

func typedText(title, text string, width int) []string {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return view.Titled(title, view.Prose(strings.TrimSpace(text), width))
}

func targetLines(targets []exercises.Target, width int) (lines []string) {
	for _, target := range targets {
		text := view.Line(target.Text) + theme.Dim.Render("   measured: ") + view.Line(target.Measured)
		lines = append(lines, view.Hang(view.Verdict(target.Met)+" ", text, width)...)
	}
	return lines
}

func markedNumber(run *exercises.Run, given *int64, width int) []string {
	text := view.Line(run.Task) + " " + theme.Strong.Render(view.Number(run.Number)+".")
	if given != nil && *given != run.Number {
		text += " You said " + view.Number(*given) + "."
	}
	return view.Hang(view.Verdict(given != nil && *given == run.Number)+" ", text, width)
}

// markedPick leaves out the options that are neither right, nor picked, nor measured.
func markedPick(pick exercises.Pick, picked []int, width int) (lines []string) {
	for i, text := range pick.Options {
		right, yours := slices.Contains(pick.Right, i), slices.Contains(picked, i)
		if pick.Measured != nil && pick.Measured[i] != "" {
			text += ", " + pick.Measured[i]
		} else if !right && !yours {
			continue
		}
		var label string
		switch {
		case right && yours:
			label = theme.Good.Render("✓ right")
		case right:
			label = theme.Warn.Render("▸ answer")
		case yours:
			label = theme.Bad.Render("✗ yours")
		}
		lines = append(lines, view.Label(view.Pad(label, 10), view.Markdown(text, width-10))...)
	}
	return lines
}

// countedLines lists each statement that starts a job, or was thought to.
func countedLines(run *exercises.Run, guesses exercises.Prediction) []int {
	return slices.DeleteFunc(run.Steps(), func(line int) bool {
		return !slices.ContainsFunc(exercises.Blanks(line), func(b exercises.Blank) bool { return guesses[b] != 0 || b.Measured(run.Traces) != 0 })
	})
}

// markedCounts has a row for each of the countedLines, and points at the one in focus.
func markedCounts(run *exercises.Run, guesses exercises.Prediction, focus, width int) []string {
	lines := countedLines(run, guesses)
	labels := [][]string{nil, view.Header("line")}
	for _, line := range lines {
		label := fmt.Sprint(line)
		if line == focus {
			label = theme.Heading.Render("▸" + label)
		}
		labels = append(labels, []string{label})
	}
	first := view.Table("r", append(labels, []string{theme.Strong.Render("all")}))
	table, stacked := first, []string(nil)
	for side, t := range run.Traces.Traces() {
		rows := [][]string{view.Header("jobs", "stages", "tasks")}
		for _, line := range append(slices.Clone(lines), trace.WholeScript) {
			var row []string
			for _, blank := range exercises.Blanks(line)[side*blanksPerSide:][:blanksPerSide] {
				row = append(row, markedCount(blank, guesses, run.Traces))
			}
			rows = append(rows, row)
		}
		columns := labelled(view.Setting(t), view.Table("rrr", rows))
		table, stacked = view.Beside(table, columns, view.Width(table[1])), append(stacked, view.Beside(first, columns, view.Width(first[1]))...)
	}
	if view.Width(table[1]) > width {
		table = stacked
	}
	if room := width - view.Width(table[1]) - 3; room >= 10 {
		for i, line := range lines {
			table[i+2] += "   " + theme.Dim.Render(view.Clip(view.SourceLine(run.Script.Source, line), room))
		}
	}
	legend := theme.Dim.Render("✗ yours→measured")
	beside := view.Pad(table[0], view.Width(table[1])+3) + legend
	switch right, answered := guesses.Score(run.Traces, trace.WholeScript); {
	case right == answered:
	case view.Width(beside) <= width:
		table[0] = beside
	default:
		table = append(table, legend)
	}
	return view.Fold(table, width)
}

func markedCount(blank exercises.Blank, guesses exercises.Prediction, runs trace.Pair) string {
	measured := blank.Measured(runs)
	switch guess, given := guesses[blank]; {
	case !given:
		return view.Number(measured)
	case guess == measured:
		return theme.Good.Render("✓ " + view.Number(measured))
	default:
		return theme.Bad.Render("✗ "+view.Number(guess)) + "→" + theme.Strong.Render(view.Number(measured))
	}
}
