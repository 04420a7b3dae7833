package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine"
	"stagecraft/engine/trace"
	"stagecraft/tui/internal/gallery"
	"stagecraft/tui/internal/plandiff"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A Study is a script that was run so that its queries can be followed through the optimizer.
type Study struct {
	Name    string
	Script  engine.Script
	Options engine.Options
	// Gallery supplies the longer explanations of rules.
	Gallery []gallery.Entry
	// Trace is set by Run.
	Trace *trace.Trace

	// intro is Markdown to show above the script.
	intro string
	// off lists the rules that have been switched off.
	off []trace.RuleChange
}

// Run returns the study with its Trace. AQE is off, so that the plan shown is the
// plan that runs, and queries that are only explained run too, so that their rows are measured.
func (s Study) Run(ctx context.Context, progress func(trace.Progress)) Study {
	options := s.Options
	options.AQE, options.DiscardWrites, options.Progress = false, true, progress
	options.RunExplained, options.ExplainSQL = true, true
	if len(s.off) > 0 {
		var classes []string
		for _, rule := range s.off {
			classes = append(classes, rule.Class)
		}
		options = overridden(options, map[string]string{"spark.sql.optimizer.excludedRules": strings.Join(classes, ",")})
	}
	s.Trace = engine.Run(ctx, s.Script, options)
	return s
}

// Queries lists those that went through the optimizer.
func (s Study) Queries() []*trace.Query { return optimized(s.Trace) }

func optimized(t *trace.Trace) []*trace.Query {
	return slices.DeleteFunc(slices.Clone(t.Queries), func(q *trace.Query) bool { return q.Optimized == nil })
}

// Optimizer opens the study's one query, or offers a choice of them. It must have a query.
func Optimizer(s Study) ui.Screen {
	return chooseQuery(s.Name, s.Script.Source, s.Queries(), func(q *trace.Query) ui.Screen {
		screen := s.stepper(q, s.stops(q), 0)
		if len(s.Queries()) > 1 {
			screen.name = queryName(q)
		}
		return screen
	})
}

func chooseQuery(name, source string, queries []*trace.Query, open func(*trace.Query) ui.Screen) ui.Screen {
	if len(queries) == 1 {
		return open(queries[0])
	}
	items := make([]ui.Item, len(queries))
	for i, q := range queries {
		items[i] = ui.Item{Label: queryName(q), Detail: view.SourceLine(source, q.Line), Open: func() tea.Cmd { return ui.Push(open(q)) }}
		items[i].Preview = func(width int) []string {
			plan := side("Its plan", withoutWrapper(cmp.Or(q.Final, q.Initial, q.Optimized)))
			return plandiff.Draw(plandiff.Side{}, plan, plandiff.Options{Width: width}).Brief()
		}
	}
	intro := func(int) []string { return []string{"There are " + view.Count(len(queries), "query") + ". Which one?"} }
	return &ui.Picker{Name: name, Intro: intro, Items: ui.Fixed(items)}
}

// queryName tells a query by its line, or by its number where there is no script.
func queryName(q *trace.Query) string {
	if q.Line == 0 {
		return fmt.Sprintf("query %d (%s)", q.ID, q.Name)
	}
	return fmt.Sprintf("%s at line %d", q.Name, q.Line)
}

func openOptimizer(env *Env, subject Subject, line int) tea.Cmd {
	entries, err := gallery.Load(env.Pack)
	if err != nil {
		return ui.Fail(err)
	}
	study := Study{Name: "Optimizer", Script: subject.Script, Options: subject.Options, Gallery: entries}
	return ui.Run("Running the script", study.Run, func(s Study) tea.Cmd {
		if part := s.Trace.At(line); len(optimized(part)) > 0 {
			s.Trace = part
		}
		if len(s.Queries()) == 0 {
			return ui.Say("No query reached the optimizer.")
		}
		return ui.Push(Optimizer(s))
	})
}

const (
	unresolvedNote = "The query as it was written. A leading quote marks a name that has not been looked up yet. " +
		"DataFrame calls are analysed one by one, so only the last of them is still unresolved."
	resolvedNote = "No name is left to look up: a DataFrame is analysed as soon as it is made, and the action only adds to that plan. " +
		"End the query with `.explain(True)` to see its last call, or all its SQL, as it was written."
	analysedNote = "The analyzer has tied each name to a column or a function, given each expression a type, and added casts. " +
		"A misspelt column would have failed here, before the query started a job."
	physicalNote = "The planner has chosen how to run each operator, and added a shuffle or a sort wherever one needs it."
	codegenNote  = "Operators with the same `*(n)` are compiled into one loop, with no calls between them. An exchange ends such a group."
)

// stops is the path of a query through the four phases.
func (s Study) stops(q *trace.Query) []stop {
	code := view.Highlight(s.Script.Name, s.Script.Source)
	listing := func(width int) ([]string, view.Span) {
		return code.Listing(statementAt(s.Script.Source, trace.Pair{Off: s.Trace}, q.Step), nil, width)
	}
	query := stop{name: "The query", detail: queryName(q), note: s.intro}
	query.picture = func(width int) []string { lines, _ := listing(width); return lines }
	if s.intro == "" {
		query.focus = func(width int) view.Span { _, at := listing(width); return at }
	}
	asWritten := unresolvedNote
	if q.Unresolved != nil && q.Name != "explain" && q.Unresolved.String() == q.Analyzed.String() {
		asWritten = resolvedNote
	}
	stops := []stop{
		query,
		{name: "Unresolved plan", detail: "phase 1, analysis", after: side("As written", cmp.Or(q.Unresolved, q.Analyzed)), note: asWritten},
		{name: "Analysed plan", detail: "phase 1, analysis", before: side("Unresolved", q.Unresolved), after: side("Analysed", q.Analyzed), note: analysedNote},
	}
	for i := range q.Rules {
		rule := &q.Rules[i]
		stops = append(stops, stop{
			name: rule.Name, detail: fmt.Sprintf("phase 2, rule %d of %d", i+1, len(q.Rules)),
			before: side("Before", rule.Before), after: side("After", rule.After), rule: rule,
			note: view.Literal(rule.About), background: s.background(rule),
		})
	}
	if q.Physical == nil {
		return stops
	}
	stops = append(stops,
		stop{
			name: "Physical plan", detail: "phase 3, planning", before: side("Optimized", q.Optimized), after: side("Physical", q.Physical),
			note: strings.Join(append(joinReasons(q.Physical), physicalNote), "\n\n"), brief: true,
		},
		stop{name: "Codegen stages", detail: "phase 4, code generation", after: side("As it runs", cmp.Or(q.Final, q.Initial)), measured: true, note: codegenNote},
	)
	if len(q.Scans) > 0 {
		stops = append(stops, stop{name: "What was read", detail: "measured", picture: func(width int) []string { return view.Scans(q.Scans, width) }})
	}
	return stops
}

func side(name string, plan *trace.Plan) plandiff.Side { return plandiff.Side{Name: name, Plan: plan} }

// background is the gallery's explanation of a rule, if it has one, and the rule's batch.
func (s Study) background(rule *trace.RuleChange) string {
	text := "Spark runs its rules in named batches. This change came in the batch **" + view.Literal(rule.Batch) + "**."
	if at := gallery.Find(s.Gallery, rule.Name); at >= 0 {
		text = s.Gallery[at].Explanation + "\n\n" + text
	}
	return text
}

func joinReasons(plan *trace.Plan) []string {
	var reasons []string
	for _, line := range plan.Lines() {
		if node := line.Node; node != nil && node.Why != "" && view.IsJoin(node) {
			if reason := "**" + view.Literal(node.Operator) + "**: " + view.Literal(node.Why); !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	return reasons
}

func (s Study) stepper(q *trace.Query, stops []stop, at int) *stepper {
	screen := newStepper(s.Name, stops, at)
	screen.more = func(here stop) []ui.Key {
		help := "switch rule off"
		if here.rule != nil && here.name != here.rule.Name {
			help = "switch off " + here.rule.Name + " too"
		}
		return []ui.Key{
			ui.Go("x", help, func() tea.Cmd { return s.switchOff(q, *here.rule) }).When(here.rule != nil),
			ui.Go("c", "first/last", func() tea.Cmd { return ui.Push(newStepper("First and last", []stop{firstAndLast(q)}, 0)) }).
				Long("compare the plan that the optimizer was given with the one that it made"),
		}
	}
	return screen
}

func firstAndLast(q *trace.Query) stop {
	var names []string
	for _, rule := range q.Rules {
		names = append(names, view.Literal(rule.Name))
	}
	note := "No rule changed this plan."
	if len(names) > 0 {
		note = "In order: " + strings.Join(names, ", ") + "."
	}
	return stop{name: "All rules together", before: side("Analysed", q.Analyzed), after: side("Optimized", q.Optimized), note: note}
}
