package exercises

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"stagecraft/engine"
	"stagecraft/engine/trace"
)

// A Target is something that a Fix must reach, and how a script stands against it.
type Target struct {
	// Text is the goal in words, and Measured what the script gave.
	Text     string `json:"text"`
	Measured string `json:"measured"`
	Met      bool   `json:"met"`
}

func isMet(t Target) bool { return t.Met }

// A goal compares a figure with a value.
type goal struct {
	gauge
	relation relation
	want     reading
}

// A relation says in words which orders of the figure and the value it allows.
type relation struct {
	words              string
	less, equal, above bool
}

var relations = map[string]relation{
	"<": {"under", true, false, false}, "<=": {"at most", true, true, false}, "==": {"exactly", false, true, false},
	">": {"over", false, false, true}, ">=": {"at least", false, true, true}, "!=": {"not", true, false, true},
}

func (e *Exercise) goals() ([]goal, error) {
	if len(e.Goals) == 0 {
		return nil, e.problemAt("goal", `add a goal, as in goal: ["on.shuffles <= 1"]`)
	}
	var goals []goal
	for _, text := range e.Goals {
		g, err := parseGoal(text)
		if err != nil {
			return nil, e.problemAt("goal", "correct the goal %q: %v", text, err)
		}
		goals = append(goals, g)
	}
	return goals, nil
}

func parseGoal(text string) (g goal, err error) {
	word := strings.Fields(text)
	if len(word) != 3 || relations[word[1]].words == "" {
		return g, errors.New("write a figure, one of < <= == != >= >, and a value, with spaces between")
	}
	if g.gauge, err = parseGauge(word[0]); err != nil {
		return g, err
	}
	g.relation, g.want.text = relations[word[1]], word[2]
	switch {
	case g.text != nil && g.relation.less != g.relation.above:
		return g, errors.New("compare this figure with == or !=")
	case g.text != nil:
		return g, nil
	case g.size:
		var size uint64
		size, err = humanize.ParseBytes(word[2])
		g.want.number = int64(size)
	default:
		g.want.number, err = strconv.ParseInt(word[2], 10, 64)
	}
	if err != nil {
		return g, fmt.Errorf("change %s to a whole number", word[2])
	}
	g.want.text = g.format(g.want.number)
	return g, nil
}

func (g goal) against(runs trace.Pair) Target {
	name := g.String()
	target := Target{Text: fmt.Sprintf("%s%s: %s %s", strings.ToUpper(name[:1]), name[1:], g.relation.words, g.want.text)}
	got, err := g.read(runs)
	switch target.Measured = got.text; {
	case err != nil:
		target.Measured = err.Error()
	case g.text != nil:
		target.Text = strings.Replace(target.Text, "exactly ", "", 1)
		target.Met = (got.text == g.want.text) == g.relation.equal
	case got.number < g.want.number:
		target.Met = g.relation.less
	case got.number > g.want.number:
		target.Met = g.relation.above
	default:
		target.Met = g.relation.equal
	}
	return target
}

func (r *Run) targets(runs trace.Pair) []Target {
	goals, _ := r.goals() // They parsed when the file was read.
	targets := make([]Target, len(goals))
	for i, g := range goals {
		targets[i] = g.against(runs)
	}
	return targets
}

func (r *Run) solveFix(ctx context.Context) (err error) {
	r.Task, r.Targets = "Edit the script to meet the goal. The rows of `result` must stay the same.", r.targets(r.Traces)
	if slices.ContainsFunc(r.Targets, isMet) {
		r.Task += " A goal that is met already earns nothing, but must stay met."
	}
	if r.result, err = resultOf(ctx, r.Script, r.Options()); err != nil {
		return r.questionProblem("leave the script's rows in a DataFrame named result: %v", err)
	}
	// Otherwise a trivial query at the end would meet such a goal.
	goals, _ := r.goals()
	r.result.last = r.result.last && slices.ContainsFunc(goals, func(g goal) bool { return g.ofQuery })
	return nil
}

// A result is what a script leaves in the DataFrame of that name.
type result struct {
	// rows are sorted, and so are the columns of each: a fix may change the order of both.
	rows []string
	// used says that the script itself ran a query on it, and whole that one had nothing on top,
	// such as a limit or a count, which would let Spark skip work. last says that its last query is no other.
	used, whole, last bool
}

// printRows rounds floats, since a sum in another order ends in other digits.
const printRows = `
print("\n".join(", ".join(sorted(f"{name}={value:.9g}" if isinstance(value, float) else f"{name}={value!r}" for name, value in zip(result.columns, row))) for row in result.collect()))
`

func resultOf(ctx context.Context, script engine.Script, options engine.Options) (result, error) {
	options.AQE = true
	t, err := probe(ctx, script.Source+printRows, options)
	if err != nil {
		return result{}, err
	}
	if len(t.Queries) == 0 {
		return result{}, errors.New("result is no DataFrame")
	}
	rows := strings.FieldsFunc(t.Steps[len(t.Steps)-1].Output, func(r rune) bool { return r == '\n' })
	slices.Sort(rows)
	own, plan := t.Queries[:len(t.Queries)-1], t.Queries[len(t.Queries)-1].Analyzed.String()
	onResult := func(q *trace.Query) bool {
		return slices.ContainsFunc(nodes(q.Analyzed), func(p *trace.Plan) bool { return p.String() == plan })
	}
	isResult := func(q *trace.Query) bool { return q.Analyzed.String() == plan }
	ran := slices.DeleteFunc(slices.Clone(own), func(q *trace.Query) bool { return q.Final == nil })
	got := result{rows: rows, used: slices.ContainsFunc(ran, onResult), whole: slices.ContainsFunc(ran, isResult)}
	if got.used {
		last := own[len(own)-1]
		got.last = isResult(last) || !got.whole && onResult(last)
	}
	return got, nil
}

// differs says how a fix's result strays from the given one, or "" if it does not.
func (given result) differs(got result) string {
	switch {
	case len(got.rows) != len(given.rows):
		return fmt.Sprintf("%s, not %d", english.Plural(len(got.rows), "row", ""), len(given.rows))
	case !slices.Equal(got.rows, given.rows):
		at := 0
		for got.rows[at] == given.rows[at] {
			at++
		}
		return fmt.Sprintf("(%s) in place of (%s)", got.rows[at], given.rows[at])
	case given.used && !got.used:
		return "no action runs on result, so the figures are not its own"
	case given.whole && !got.whole:
		return "keep result.collect(): a count, a limit or a show lets Spark skip some of the work"
	case given.last && !got.last:
		return "the goal is measured on the last query, so end the script with the action on result"
	default:
		return ""
	}
}

// gradeFix runs the learner's script. Its goals earn nothing unless the rows stayed the same.
// A goal that the given script meets is a guard against cheap tricks, such as coalesce(1), and no part.
func (r *Run) gradeFix(ctx context.Context, source string) Grade {
	script := engine.Script{Name: r.Script.Name, Source: source}
	grade := Grade{Parts: len(r.Goals) - countWhere(r.Targets, isMet), Runs: engine.RunBoth(ctx, script, r.Options())}
	if failure := grade.Runs.Err(); failure != nil {
		grade.Targets = []Target{{Text: "The script runs", Measured: fmt.Sprintf("line %d: %s: %s", failure.Line, failure.Type, failure.Message)}}
		return grade
	}
	grade.Targets = r.targets(grade.Runs)
	same := Target{Text: "The rows of result stay the same"}
	if got, err := resultOf(ctx, script, r.Options()); err != nil {
		same.Measured = err.Error()
	} else if same.Measured = r.result.differs(got); same.Measured == "" {
		same.Met, same.Measured = true, english.Plural(len(got.rows), "row", "")
		grade.Right = r.gained(grade.Targets)
	}
	grade.Targets = append(grade.Targets, same)
	return grade
}

// gained counts the goals that a fix has newly met, or none if it has lost one.
func (r *Run) gained(targets []Target) int {
	for i, given := range r.Targets {
		if given.Met && !targets[i].Met {
			return 0
		}
	}
	return countWhere(targets, isMet) - countWhere(r.Targets, isMet)
}
