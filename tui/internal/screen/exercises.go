package screen

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// An exerciseList offers the exercises, and leads from each to the next.
type exerciseList struct {
	ui.Picker
	env *Env
	all []*exercises.Exercise
	// drafts and scores are kept by ID, so that leaving an exercise loses nothing.
	drafts map[string]*predictForm
	scores map[string]string
	// direct opens the exercise under the cursor at once.
	direct bool
}

func openExercises(env *Env) tea.Cmd {
	all, err := exercises.Load(env.Pack)
	if err != nil {
		return ui.Fail(err)
	}
	return ui.Push(Exercises(env, all))
}

// Exercises is the list of exercises.
func Exercises(env *Env, all []*exercises.Exercise) ui.Screen { return newExerciseList(env, all) }

// ExercisesAt is the list, with one exercise opened above it.
func ExercisesAt(env *Env, all []*exercises.Exercise, at int) ui.Screen {
	list := newExerciseList(env, all)
	list.Cursor, list.direct = at, true
	return list
}

func newExerciseList(env *Env, all []*exercises.Exercise) *exerciseList {
	list := &exerciseList{env: env, all: all, drafts: map[string]*predictForm{}, scores: map[string]string{}}
	list.Picker = ui.Picker{Name: "Exercises", Items: list.items}
	return list
}

func (l *exerciseList) Start() tea.Cmd {
	if !l.direct {
		return nil
	}
	return l.open(l.Cursor, ui.Push)
}

var levels = [...]string{1: "first steps", 2: "everyday", 3: "senior"}

func (l *exerciseList) items() []ui.Item {
	items := make([]ui.Item, len(l.all))
	for i, e := range l.all {
		items[i] = ui.Item{
			Label:  e.Title,
			Detail: fmt.Sprintf("%-12s %s", levels[e.Level], strings.Join(e.Topics, ", ")),
			Mark:   l.scores[e.ID],
			Open:   func() tea.Cmd { return l.open(i, ui.Push) },
			Preview: func(width int) []string {
				return view.Stack(view.Markdown(e.Prompt(), width), view.Highlight(e.Script.Name, e.Script.Source).Lines(width))
			},
		}
	}
	return items
}

// open runs the exercise first, since the question shows facts that only a run can give.
func (l *exerciseList) open(at int, place func(ui.Screen) tea.Cmd) tea.Cmd {
	e := l.all[at]
	return ui.Try("Preparing "+e.Title, func(ctx context.Context, progress func(trace.Progress)) (*exercises.Run, error) {
		return e.Run(ctx, progress)
	}, func(run *exercises.Run) tea.Cmd {
		l.Select(at)
		if l.drafts[e.ID] == nil {
			l.drafts[e.ID] = newPredictForm(run.Steps())
		}
		return place(newQuestion(run, l.drafts[e.ID], func(guesses exercises.Prediction) tea.Cmd {
			return ui.Replace(l.result(at, run, guesses))
		}))
	})
}

func (l *exerciseList) result(at int, run *exercises.Run, guesses exercises.Prediction) ui.Screen {
	delete(l.drafts, run.ID)
	if right, answered := guesses.Score(run.Traces, trace.WholeScript); answered > 0 {
		l.scores[run.ID] = view.Verdict(right == answered)
	}
	result := NewResult(l.env, Subject{Name: run.Title, Script: run.Script, Options: run.Options(), Runs: run.Traces})
	result.Guesses, result.Summary = guesses, run.Section(exercises.Flow)
	answer := ui.NewDocument("Model answer", func(width int) []string { return modelAnswer(run, width) })
	result.More = []ui.Key{
		ui.Go("a", "answer", func() tea.Cmd { return ui.Push(answer) }).Long("the model answer, and how to check it in a Spark UI"),
		ui.Go("n", "next", func() tea.Cmd { return l.open(at+1, ui.Replace) }).Long("the next exercise").When(at+1 < len(l.all)),
		ui.Go("A", "try again", func() tea.Cmd { return l.open(at, ui.Replace) }).Quiet(),
	}
	return result
}

func modelAnswer(run *exercises.Run, width int) []string {
	var blocks [][]string
	for _, title := range []string{exercises.Flow, exercises.Explanation, exercises.InSparkUI, exercises.InterviewAnswer, exercises.Sources} {
		blocks = append(blocks, view.Titled(title, view.Markdown(run.Section(title), width)))
	}
	return view.Stack(blocks...)
}

// ExerciseText is an exercise as plain text, with or without its answer.
func ExerciseText(run *exercises.Run, withAnswer bool, width int) []string {
	lines := view.Stack(
		view.Titled(run.Title, view.Markdown(run.Prompt()+" How many jobs, stages and tasks run, with AQE off and on?", width)),
		view.Highlight(run.Script.Name, run.Script.Source).Lines(width),
		view.Givens(run, width),
	)
	if !withAnswer {
		return lines
	}
	return view.Stack(lines, view.Titled("Measured", view.CountsByLine(run.Script.Source, run.Traces, nil, width)), modelAnswer(run, width))
}
