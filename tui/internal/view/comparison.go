package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
)

// narrowestSide is the width of one side's table of counts. In less, the sides stand one above the other.
const narrowestSide = 37

// Comparison sets a statement's counts and stage graphs with AQE off beside those
// with AQE on, and each measured figure beside the guess for it.
func Comparison(runs trace.Pair, line int, guesses exercises.Prediction, width int) []string {
	traces := runs.Traces()
	if len(traces) == 1 {
		return comparisonSide(traces[0], line, guesses, width)
	}
	half := min(Half(width), 70)
	if half < narrowestSide {
		return Stack(comparisonSide(traces[0], line, guesses, width), comparisonSide(traces[1], line, guesses, width))
	}
	return Beside(comparisonSide(traces[0], line, guesses, half), comparisonSide(traces[1], line, guesses, half), half)
}

func comparisonSide(t *trace.Trace, line int, guesses exercises.Prediction, width int) []string {
	jobs := t.At(line).Jobs()
	counts := trace.Count(jobs)
	rows := [][]string{
		{theme.Strong.Render(Setting(t)), theme.Dim.Render("jobs"), theme.Dim.Render("stages"), theme.Dim.Render("skipped"), theme.Dim.Render("tasks")},
		{"ran"},
		{"you"},
	}
	guessed := false
	for _, column := range []struct {
		figure exercises.Figure
		value  int
	}{{exercises.Jobs, counts.Jobs}, {exercises.Stages, counts.Stages}, {"", counts.Skipped}, {exercises.Tasks, counts.Tasks}} {
		cell := ""
		if guess, given := guesses[exercises.Blank{Line: line, AQE: t.AQE, Figure: column.figure}]; given {
			cell, guessed = Verdict(guess == column.value)+" "+Number(guess), true
		}
		rows[1], rows[2] = append(rows[1], theme.Strong.Render(Number(column.value))), append(rows[2], cell)
	}
	if !guessed {
		rows = rows[:2]
	}
	lines := Fold(Table("lrrrr", rows), width)
	if line == trace.WholeScript {
		return lines
	}
	return Stack(lines, JobGraphs(jobs, width))
}

// A why is one reason, with the jobs of each run that it explains.
type why struct {
	text string
	// boxes names the stages that it explains. A job's reason has none.
	boxes []string
	// jobs holds job IDs, for AQE off and for AQE on.
	jobs [2][]string
}

// Whys lists the reasons for a statement's jobs and tasks. One that holds for several jobs is given once.
func Whys(runs trace.Pair, line, width int) []string {
	var whys []*why
	add := func(side int, job *trace.Job, text string, boxes ...string) {
		at := slices.IndexFunc(whys, func(w *why) bool { return w.text == text })
		if at < 0 {
			at, whys = len(whys), append(whys, &why{text: text})
		}
		for _, box := range boxes {
			if !slices.Contains(whys[at].boxes, box) {
				whys[at].boxes = append(whys[at].boxes, box)
			}
		}
		whys[at].jobs[side] = slices.Compact(append(whys[at].jobs[side], fmt.Sprint(job.ID)))
	}
	traces := runs.Traces()
	for side, t := range traces {
		for _, job := range t.At(line).Jobs() {
			add(side, job, job.Why.Text)
			for _, stage := range job.Stages {
				add(side, job, stage.Why.Text, stageBox(stage))
			}
		}
	}
	if len(whys) == 0 {
		return Prose("This statement starts no job: nothing in it makes an executor work yet.", width)
	}
	return Stack(Titled("Why these jobs", whyList(whys, false, traces, width)), Titled("Why these tasks", whyList(whys, true, traces, width)))
}

func whyList(whys []*why, stage bool, traces []*trace.Trace, width int) []string {
	var lines []string
	for _, w := range whys {
		if (w.boxes != nil) != stage || w.text == "" {
			continue
		}
		owner := strings.Join(append(slices.Clone(w.boxes), theme.Dim.Render(w.owners(traces)+":")), " ")
		lines = append(lines, Hang("• ", owner+" "+Line(w.text), min(width, ProseWidth+40))...)
	}
	return lines
}

func (w *why) owners(traces []*trace.Trace) string {
	name := func(ids []string) string {
		return english.PluralWord(len(ids), "job", "") + " " + strings.Join(ids, ", ")
	}
	if len(traces) == 1 || slices.Equal(w.jobs[0], w.jobs[1]) {
		return name(w.jobs[0])
	}
	var parts []string
	for side, t := range traces {
		if len(w.jobs[side]) > 0 {
			parts = append(parts, Setting(t)+", "+name(w.jobs[side]))
		}
	}
	return strings.Join(parts, "; ")
}
