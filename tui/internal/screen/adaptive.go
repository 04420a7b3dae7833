package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine/trace"
	"stagecraft/tui/internal/plandiff"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

func planned(q *trace.Query) bool { return cmp.Or(q.Final, q.Initial) != nil }
func adapted(q *trace.Query) bool { return q.Adaptive && q.Initial != nil && q.Final != nil }

func anyQuery(test func(*trace.Query) bool) func(*trace.Trace) bool {
	return func(t *trace.Trace) bool { return slices.ContainsFunc(t.Queries, test) }
}

// queriesAt lists the statement's queries that pass test, or else the script's, from the run with AQE on if it has any.
func queriesAt(runs trace.Pair, line int, test func(*trace.Query) bool) []*trace.Query {
	traces, _ := narrowed(runs, line, anyQuery(test))
	for _, t := range slices.Backward(traces) {
		if queries := slices.DeleteFunc(slices.Clone(t.Queries), func(q *trace.Query) bool { return !test(q) }); len(queries) > 0 {
			return queries
		}
	}
	return nil
}

func openPlans(_ *Env, subject Subject, line int) tea.Cmd {
	return ui.Push(chooseQuery("Plans", subject.Script.Source, queriesAt(subject.Runs, line, planned), func(chosen *trace.Query) ui.Screen {
		var stops []stop
		for _, t := range subject.Runs.Traces() {
			same := func(q *trace.Query) bool { return q.ID == chosen.ID && q.Line == chosen.Line && planned(q) }
			if at := slices.IndexFunc(t.Queries, same); at >= 0 {
				stops = append(stops, planStops(view.Setting(t), t.Queries[at])...)
			}
		}
		return newStepper("Plans of "+queryName(chosen), stops, 0)
	}))
}

const readingNote = "Read from the bottom up: rows flow from the scans to the top. Press ↓ to have each line explained."

func planStops(setting string, q *trace.Query) []stop {
	switch {
	case q.Final == nil:
		return []stop{{name: setting, detail: "explained, but not run", after: side("Initial plan", q.Initial), note: readingNote}}
	case !adapted(q):
		return []stop{{name: setting, detail: "planned once, and run as planned", after: side("Physical plan", q.Final), measured: true, note: readingNote}}
	default:
		return []stop{
			{name: setting, detail: "before anything ran", after: side("Initial plan", q.Initial), note: "This is what `explain()` prints before the query runs."},
			{name: setting, detail: "as it ran", after: side("Final plan", q.Final), measured: true, note: "This is what the Spark UI's SQL tab shows afterwards."},
			overview(q),
		}
	}
}

func openAdaptive(_ *Env, subject Subject, line int) tea.Cmd {
	return ui.Push(chooseQuery("AQE", subject.Script.Source, queriesAt(subject.Runs, line, adapted), func(q *trace.Query) ui.Screen {
		return Adaptive(subject.Runs, q)
	}))
}

// Adaptive shows what AQE measured and decided in a query of one of the runs. The query must have run.
func Adaptive(runs trace.Pair, q *trace.Query) ui.Screen {
	stops := []stop{overview(q)}
	for i, replan := range q.Replans {
		stops = append(stops, replanStops(fmt.Sprintf("Re-plan %d of %d", i+1, len(q.Replans)), replan)...)
	}
	for _, t := range runs.Traces() {
		stops = append(stops, timelineStops(t, q)...)
	}
	return newStepper("AQE in "+queryName(q), stops, 0)
}

// withoutWrapper drops the AdaptiveSparkPlan line, which would only push every other line to the right.
func withoutWrapper(plan *trace.Plan) *trace.Plan {
	if plan == nil || plan.Operator != "AdaptiveSparkPlan" || len(plan.Children) == 0 {
		return plan
	}
	inner := *plan.Children[0]
	inner.Heading = ""
	return &inner
}

func overview(q *trace.Query) stop {
	var changes []string
	for _, replan := range q.Replans {
		for _, decision := range replan.Decisions {
			if decision.Kind != trace.Unchanged {
				changes = append(changes, "- "+view.Literal(decision.Text))
			}
		}
	}
	note := "AQE ran each shuffle by itself and measured it, but found nothing to change."
	if len(changes) > 0 {
		note = strings.Join(slices.Compact(changes), "\n")
	} else if len(q.Replans) == 0 {
		note = "Only the plans are on record. Real Spark does not log the reasons for what AQE decides."
	}
	return stop{
		name: "Initial and final plan", detail: "AQE on", note: note,
		before: side("Initial", withoutWrapper(q.Initial)), after: side("Final", withoutWrapper(q.Final)),
	}
}

func replanStops(name string, replan trace.Replan) []stop {
	notes := []string{"- **Measured:** " + view.Literal(replan.Measured)}
	var pictures []stop
	for _, decision := range replan.Decisions {
		notes = append(notes, "- **Decided:** "+view.Literal(decision.Text))
		if len(decision.Before) > 0 && len(decision.After) > 0 {
			pictures = append(pictures, stop{
				name: name, detail: "partition sizes", note: view.Literal(decision.Text),
				picture: func(width int) []string { return view.Partitions(decision.Before, decision.After, width) },
			})
		}
	}
	here := stop{name: name, detail: "measured and decided", note: strings.Join(notes, "\n"), after: side("The plan so far", withoutWrapper(replan.After))}
	switch before := withoutWrapper(replan.Before); {
	case replan.After == nil:
		here.picture = func(int) []string { return nil }
	case before != nil && slices.ContainsFunc(plandiff.Diff(before, here.after.Plan, false), plandiff.Row.Changed):
		here.before, here.after.Name = side("Before", before), "After"
	}
	return append([]stop{here}, pictures...)
}

// timelineStops shows each stage that has a straggler, or whose skew AQE split.
func timelineStops(t *trace.Trace, q *trace.Query) []stop {
	var stops []stop
	for _, job := range t.Jobs() {
		for _, stage := range job.Stages {
			if _, _, skewed := view.Straggler(stage); job.Query == q.ID && job.Line == q.Line && !stage.Skipped && (skewed || stage.Why.Kind == trace.SkewSplit) {
				stops = append(stops, stop{
					name: "Task timeline", detail: fmt.Sprintf("%s, job %d, stage %d", view.Setting(t), job.ID, stage.ID), note: view.Literal(stage.Why.Text),
					picture: func(width int) []string { return view.Timeline(stage, width) },
				})
			}
		}
	}
	return stops
}
