package exercises

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"stagecraft/content"
)

// Check tests a pack's exercises, or only those with the given IDs. It runs every
// variant, and returns complaints that each name a file, a line and a fix.
func Check(ctx context.Context, pack fs.FS, ids ...string) []error {
	all, problems := load(pack, ids)
	outcomes := make([][]outcome, len(all))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range all {
		outcomes[i] = make([]outcome, e.Variants())
		for seed := range outcomes[i] {
			workers.Go(func() error {
				outcomes[i][seed] = e.Variant(int64(seed)).check(ctx)
				return ctx.Err()
			})
		}
	}
	if err := workers.Wait(); err != nil {
		return []error{err}
	}
	for i, e := range all {
		problems = slices.Concat(problems, e.checkText(), e.checkVariants(outcomes[i]))
	}
	return problems
}

// An outcome is a variant's answer in words, or what is wrong with it.
type outcome struct {
	answer string
	err    error
}

func (e *Exercise) check(ctx context.Context) outcome {
	run, err := e.Run(ctx, nil)
	if err != nil {
		return outcome{err: err}
	}
	if e.Kind == Fix {
		err = run.checkFix(ctx)
	}
	return outcome{run.measuredMarkdown(), err}
}

func (r *Run) checkFix(ctx context.Context) error {
	if !slices.ContainsFunc(r.Targets, func(t Target) bool { return !t.Met }) {
		return r.problemAt("goal", "make the goal harder: the given script meets it (%s; measured: %s)", r.Targets[0].Text, r.Targets[0].Measured)
	}
	for _, target := range r.Grade(ctx, r.Key()).Targets {
		if !target.Met {
			return r.doc.Problem(r.code(Solution)[0].Line, "make the solution meet %q; measured: %s", target.Text, target.Measured)
		}
	}
	return nil
}

// checkVariants reports the first variant that fails, since the others mostly fail alike.
func (e *Exercise) checkVariants(outcomes []outcome) []error {
	if seed := slices.IndexFunc(outcomes, func(o outcome) bool { return o.err != nil }); seed >= 0 {
		if problem, ok := errors.AsType[*content.Problem](outcomes[seed].err); ok && seed > 0 {
			problem.Text += fmt.Sprintf(" (with --seed %d)", seed)
		}
		return []error{outcomes[seed].err}
	}
	if e.Kind == Count && len(outcomes) > 1 && len(slices.Compact(outcomes)) == 1 {
		return []error{e.doc.Problem(e.template.variantsLine, "vary something that changes a count: all %d variants have the same answer", len(outcomes))}
	}
	return nil
}

var anyBraces = regexp.MustCompile(`\{\{[\w.]+[^{}]*\}\}`)

// checkText finds what would leave a reader stranded although the exercise runs.
func (e *Exercise) checkText() []error {
	problems := e.doc.BrokenLinks(e.pack)
	if e.Lesson != "" && !e.hasLesson(e.Lesson) {
		problems = append(problems, e.problemAt("lesson", "correct the lesson, or add the file lessons/%s.md", e.Lesson))
	}
	known := append([]string{Question, Hints}, AnswerSections()...)
	for _, section := range e.doc.Sections[1:] {
		if !slices.ContainsFunc(known, func(title string) bool { return strings.EqualFold(title, section.Title) }) {
			problems = append(problems, e.doc.Problem(section.Line, "rename this section, which is never shown, to one of: %s", strings.Join(known, ", ")))
		}
		for _, block := range section.Blocks {
			for _, at := range anyBraces.FindAllStringIndex(block.Text, -1) {
				if found := block.Text[at[0]:at[1]]; !block.Fenced && !placeholder.MatchString(found) {
					problems = append(problems, e.doc.Problem(block.LineAt(at[0]), "define %s under variants, or start it with off. or on.", found))
				}
			}
		}
	}
	return problems
}
