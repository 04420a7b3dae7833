package exercises

import (
	"context"
	"fmt"
	"strings"

	"stagecraft/engine"
	"stagecraft/engine/trace"
)

// A Run is an exercise with all that the engine measured for it.
type Run struct {
	*Exercise
	Traces   trace.Pair
	Datasets []Dataset
	Layouts  []Layout

	sections map[string]string
}

// Run runs the script under both AQE settings, measures what the question must
// show, and fills in the prose. Progress may be nil.
func (e *Exercise) Run(ctx context.Context, progress func(trace.Progress)) (*Run, error) {
	options := e.Options()
	options.Progress = progress
	run := &Run{Exercise: e, Traces: engine.RunBoth(ctx, e.Script, options), sections: map[string]string{}}
	if failure := run.Traces.Err(); failure != nil {
		return nil, e.doc.Problem(e.doc.Section(Question).Line, "correct line %d of the script: %s: %s", failure.Line, failure.Type, failure.Message)
	}
	var err error
	if run.Datasets, err = Describe(ctx, run.Traces.Off.Inputs, e.Keys, options); err != nil {
		return nil, e.doc.Problem(1, "%v", err)
	}
	for _, frame := range e.Partitions {
		layout, err := measureLayout(ctx, e.Script, frame, options)
		if err != nil {
			return nil, e.doc.Problem(1, "correct %q under partitions: %v", frame, err)
		}
		run.Layouts = append(run.Layouts, layout)
	}
	return run, run.fill()
}

func (r *Run) fill() error {
	for _, section := range r.doc.Sections {
		var parts []string
		for _, block := range section.Blocks {
			text := block.Markdown()
			if !block.Fenced {
				var err error
				if text, err = Fill(text, r.Traces); err != nil {
					return r.doc.Problem(block.Line, "%v", err)
				}
			}
			parts = append(parts, text)
		}
		r.sections[strings.ToLower(section.Title)] = strings.Join(parts, "\n\n")
	}
	return nil
}

// Section returns a section's Markdown with this run's figures in it, or "".
func (r *Run) Section(title string) string { return r.sections[strings.ToLower(title)] }

// Steps lists the first line of each statement that is worth a prediction: all but the imports.
// Those that start no job are among them, or the list would give that away.
func (r *Run) Steps() []int {
	source := strings.Split(r.Script.Source, "\n")
	var lines []int
	for _, step := range r.Traces.Off.Steps {
		if text := source[step.Line-1]; !strings.HasPrefix(text, "import ") && !strings.HasPrefix(text, "from ") {
			lines = append(lines, step.Line)
		}
	}
	return lines
}

// probe runs a script whose only purpose is to measure something.
func probe(ctx context.Context, source string, options engine.Options) (*trace.Trace, error) {
	options.DiscardWrites = true
	t := engine.Run(ctx, engine.Script{Name: "probe.py", Source: source}, options)
	if failure := t.Err(); failure != nil {
		return nil, fmt.Errorf("%s: %s", failure.Type, failure.Message)
	}
	return t, nil
}
