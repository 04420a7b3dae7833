package screen

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A question shows a script with all that its counts depend on, and takes a prediction.
type question struct {
	run  *exercises.Run
	code view.Code
	form *predictForm
	done func(exercises.Prediction) tea.Cmd

	hints     []string
	hintsSeen int
	// followed is the form's place and the hints seen when the pane last scrolled to them.
	followed     [2]int
	pane         ui.Pane
	prompt, tips ui.Cache[[2]int]
}

func newQuestion(run *exercises.Run, form *predictForm, done func(exercises.Prediction) tea.Cmd) *question {
	return &question{
		run: run, form: form, done: done,
		code:  view.Highlight(run.Script.Name, run.Script.Source),
		hints: exercises.Items(run.Section(exercises.Hints)),
	}
}

func (q *question) Title() (name, status string) { return q.run.Title, q.form.status() }

func (q *question) Keys() []ui.Key {
	return slices.Concat(q.form.keys(q.done), []ui.Key{
		ui.Do("i", "hint", func() { q.hintsSeen++ }).Long("show one more hint").When(q.hintsSeen < len(q.hints)),
		ui.Copy("the script", func() string { return q.run.Script.Source }),
	}, q.pane.Keys())
}

func (q *question) View(f ui.Frame) []string {
	width := f.Width
	if f.Wide() {
		width = max(view.Half(f.Width), 78)
	}
	form := q.form.view(width)
	room := f.Height - len(form)
	q.pane.Hint = ""
	if !f.Wide() {
		if q.pane.Top() < 3 {
			q.pane.Hint = "files, settings and counting rules below: ↓"
		}
		page := view.Stack(q.task(width), view.Givens(q.run, width))
		return append(view.Fill(q.pane.View(page, width, room), room), form...)
	}
	page := view.Beside(view.Stack(q.task(width), form), view.Givens(q.run, f.Width-width-3), width)
	if len(page) <= f.Height {
		return q.pane.View(page, f.Width, f.Height)
	}
	page = view.Beside(q.task(width), view.Givens(q.run, f.Width-width-3), width)
	return append(view.Fill(q.pane.View(page, f.Width, room), room), form...)
}

// task is the question, the script and the hints so far. It scrolls to whichever has just changed.
func (q *question) task(width int) []string {
	prompt := q.prompt.Get([2]int{width}, func() []string { return view.Markdown(q.run.Prompt(), width) })
	script, focus := q.code.Listing(statementAt(q.run.Script.Source, q.run.Traces, q.form.line()), nil, width)
	above := len(view.Stack(prompt, script)) - len(script)
	lines := view.Stack(prompt, script, q.tips.Get([2]int{width, q.hintsSeen}, func() (tips []string) {
		for i, hint := range q.hints[:q.hintsSeen] {
			label := theme.Warn.Render(fmt.Sprintf("Hint %d/%d ", i+1, len(q.hints)))
			tips = append(tips, view.Label(label, view.Markdown(hint, width-view.Width(label)))...)
		}
		return tips
	}))
	switch {
	case q.followed[1] != q.hintsSeen:
		q.pane.Reveal(view.Span{From: len(lines) - 1, To: len(lines)})
	case q.followed[0] != q.form.step():
		q.pane.Reveal(view.Span{From: above + focus.From, To: above + focus.To})
	}
	q.followed = [2]int{q.form.step(), q.hintsSeen}
	return lines
}

// statementAt returns the lines of the statement that starts on line.
func statementAt(source string, runs trace.Pair, line int) view.Span {
	if line == trace.WholeScript {
		return view.Span{}
	}
	starts, next := view.Statements(runs), 0
	if i := slices.Index(starts, line) + 1; i < len(starts) {
		next = starts[i]
	} else if runs.Err() != nil {
		next = max(runs.Err().Line, line) + 1
	}
	return view.Statement(source, line, next)
}
