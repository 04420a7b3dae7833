package exercises

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stagecraft/engine/trace"
)

// A Kind says what an exercise asks of the learner.
type Kind string

// The kinds. The engine supplies the answer of all but the last two.
const (
	// Count asks for jobs, stages and tasks. It is the kind of a file that names none.
	Count Kind = "count"
	// Join asks which join strategy ran, with AQE off and on.
	Join Kind = "join"
	// Rule asks which of some optimizer rules fired.
	Rule Kind = "rule"
	// Plan shows a plan without its script, and asks for a number.
	Plan Kind = "plan"
	// Compare asks which of some scripts has the least of a figure.
	Compare Kind = "compare"
	// Fix asks for a script that meets some goals and keeps its rows.
	Fix Kind = "fix"
	// Choice asks to pick among the author's options.
	Choice Kind = "choice"
	// Explain asks for words, which a person marks.
	Explain Kind = "explain"
)

// A Pick is a list of options, in Markdown, with the places of the right ones.
type Pick struct {
	// Label tells the lists of one exercise apart.
	Label   string
	Options []string
	Right   []int
	// Measured, if set, holds what the engine found for each option. It gives the answer away.
	Measured []string
}

// Letter names a script or an option by its place: A, B, and so on.
func Letter(i int) string { return string(rune('A' + i)) }

const (
	maxVersions = 4
	maxOptions  = 9
)

var taskItem = regexp.MustCompile(`(?m)^[-*] +\[([ xX])\] +`)

// validateKind finds what is wrong with the file without running it.
func (e *Exercise) validateKind() error {
	switch e.Kind {
	case Count, Join:
		return e.needsScripts(1, 1)
	case Rule:
		if len(e.Rules) < 2 || len(e.Rules) > maxOptions {
			return e.problemAt("options", "list 2 to %d rules, as in options: [ColumnPruning, ConstantFolding]", maxOptions)
		}
		return e.needsScripts(1, 1)
	case Plan:
		return cmp.Or(e.needsScripts(1, 1), e.needsNumber("answer", e.Asked))
	case Compare:
		return cmp.Or(e.needsScripts(2, maxVersions), e.needsNumber("measure", e.Measure))
	case Fix:
		if len(e.code(Solution)) == 0 {
			return e.doc.Problem(1, "add a section \"## %s\" with a python block that meets the goal", Solution)
		}
		_, err := e.goals()
		return cmp.Or(e.needsScripts(1, 1), err)
	case Choice:
		if p := taskList(e.doc.Section(Question).Prose()); len(p.Options) < 2 || len(p.Options) > maxOptions || len(p.Right) == 0 {
			return e.questionProblem(`end the question with 2 to %d options, as "- [ ] wrong" and "- [x] right"`, maxOptions)
		}
		return e.needsScripts(0, 1)
	case Explain:
		return cmp.Or(e.needsScripts(0, 1), e.needs(Question), e.needs(InterviewAnswer), e.needs(KeyPoints))
	default:
		return e.problemAt("kind", "change the kind %q to count, join, rule, plan, compare, fix, choice or explain", e.Kind)
	}
}

func (e *Exercise) questionProblem(format string, args ...any) error {
	return e.doc.Problem(max(e.doc.Section(Question).Line, 1), format, args...)
}

func (e *Exercise) needsScripts(least, most int) error {
	switch n := len(e.Scripts); {
	case n >= least && n <= most:
		return nil
	case most > 1:
		return e.questionProblem("put %d to %d python blocks under \"## %s\"", least, most, Question)
	case n > most:
		return e.questionProblem("keep one python block under \"## %s\", or change the kind to compare", Question)
	default:
		return e.questionProblem("put the script in a python block under \"## %s\"", Question)
	}
}

func (e *Exercise) needsNumber(key, text string) error {
	if text == "" {
		return e.problemAt("kind", `add "%s:" to the front matter, with a figure such as off.shuffles`, key)
	}
	if g, err := parseGauge(text); err != nil {
		return e.problemAt(key, "correct the %s: %v", key, err)
	} else if g.numbers == nil {
		return e.problemAt(key, "change the %s to a figure that is a number, such as off.shuffles", key)
	}
	return nil
}

func taskList(question string) (p Pick) {
	texts := taskItem.Split(question, -1)[1:]
	for i, mark := range taskItem.FindAllStringSubmatch(question, -1) {
		p.Options = append(p.Options, strings.Join(strings.Fields(texts[i]), " "))
		if mark[1] != " " {
			p.Right = append(p.Right, i)
		}
	}
	return p
}

// solve works out the task and its answer.
func (r *Run) solve(ctx context.Context) error {
	switch r.Kind {
	case Count:
		r.Task = "How many jobs, stages and tasks run, with AQE off and on?"
	case Join:
		return r.solveJoin()
	case Rule:
		return r.solveRule()
	case Plan:
		return r.solvePlan()
	case Compare:
		return r.solveCompare()
	case Fix:
		return r.solveFix(ctx)
	case Choice:
		r.Picks = []Pick{taskList(r.Section(Question))}
	case Explain:
		r.Points = Items(r.Section(KeyPoints))
	}
	return nil
}

func (r *Run) solveJoin() error {
	r.Task = "Which join strategy runs?"
	for _, aqe := range []bool{false, true} {
		join, err := gauge{figure: figures["join"], aqe: aqe}.read(r.Traces)
		if err != nil {
			return r.questionProblem("end the script with an action on a join: with AQE %s, %v", setting(aqe), err)
		}
		r.Picks = append(r.Picks, Pick{Label: "AQE " + setting(aqe), Options: slices.Clone(joinStrategies), Right: []int{slices.Index(joinStrategies, join.text)}})
	}
	return nil
}

func (r *Run) lastQuery(aqe bool) (*trace.Query, error) {
	queries := side(r.Traces, aqe).Queries
	if len(queries) == 0 {
		return nil, r.questionProblem("end the script by running or explaining a query")
	}
	return queries[len(queries)-1], nil
}

func (r *Run) solveRule() error {
	query, err := r.lastQuery(false)
	if err != nil {
		return err
	}
	var fired []string
	for _, change := range query.Rules {
		if !slices.Contains(fired, change.Name) {
			fired = append(fired, change.Name)
		}
	}
	pick := Pick{Options: r.Rules}
	for i, name := range r.Rules {
		if slices.Contains(fired, name) {
			pick.Right = append(pick.Right, i)
		}
	}
	if len(pick.Right) != 1 {
		return r.problemAt("options", "list exactly one rule that fires, not %d; the last query fires [%s]", len(pick.Right), strings.Join(fired, ", "))
	}
	r.Task, r.Picks = "Which of these rules changes the plan?", []Pick{pick}
	return nil
}

func (r *Run) solvePlan() error {
	g, err := parseGauge(r.Asked)
	if err != nil {
		return err
	}
	value, err := g.read(r.Traces)
	if err != nil {
		return r.problemAt("answer", "correct the answer: %v", err)
	}
	query, err := r.lastQuery(g.aqe)
	if err != nil {
		return err
	}
	r.Task, r.Plan, r.Number = fmt.Sprintf("How many %s?", g.label), latestPlan(query), value.number
	return nil
}

func (r *Run) solveCompare() error {
	g, err := parseGauge(r.Measure)
	if err != nil {
		return err
	}
	var pick Pick
	var numbers []int64
	for i, runs := range r.Versions {
		value, err := g.read(runs)
		if err != nil {
			return r.problemAt("measure", "correct the measure: in version %s, %v", Letter(i), err)
		}
		numbers = append(numbers, value.number)
		pick.Options, pick.Measured = append(pick.Options, "Version "+Letter(i)), append(pick.Measured, g.label+": "+value.text)
	}
	pick.Options, pick.Measured = append(pick.Options, "The same"), append(pick.Measured, "")
	least := slices.Min(numbers)
	switch countWhere(numbers, func(n int64) bool { return n == least }) {
	case 1:
		pick.Right = []int{slices.Index(numbers, least)}
	case len(numbers):
		pick.Right = []int{len(numbers)}
	default:
		return r.problemAt("measure", "make one version the least, or all the same; they measure %v", numbers)
	}
	r.Task, r.Picks = fmt.Sprintf("Which version has the fewest %s?", g), []Pick{pick}
	return nil
}
