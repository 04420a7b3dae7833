package screen

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine"
	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A review sets an answer beside the right one, and explains it.
type review struct {
	env    *Env
	run    *exercises.Run
	answer exercises.Answer
	grade  exercises.Grade
	more   []ui.Key
	status func() string

	pane ui.Pane
	page ui.Cache[ui.Frame]
}

// Review shows how an answer did, and why. More holds keys of the caller's own.
func Review(env *Env, run *exercises.Run, answer exercises.Answer, grade exercises.Grade, more ...ui.Key) ui.Screen {
	return newReview(env, run, answer, grade, more...)
}

func newReview(env *Env, run *exercises.Run, answer exercises.Answer, grade exercises.Grade, more ...ui.Key) *review {
	return &review{env: env, run: run, answer: answer, grade: grade, more: more}
}

func (r *review) Title() (name, status string) {
	switch g := r.grade; {
	case g.ByPerson:
		status = fmt.Sprintf("%d of %s", g.Right, view.Count(g.Parts, "key point"))
	case g.Credit == 1:
		status = theme.Good.Render("✓ right")
	case g.Right == 0:
		status = theme.Bad.Render("✗ not right")
	default:
		status = fmt.Sprintf("%d of %d right", g.Right, g.Parts)
	}
	return r.run.Title, withStatus(status, r.status)
}

func (r *review) Keys() []ui.Key {
	lesson := r.run.Lesson
	if len(r.grade.Mistakes) > 0 {
		lesson = r.grade.Mistakes[0].Lesson
	}
	return slices.Concat(r.runKeys(), r.more, []ui.Key{
		ui.Go("l", "lesson", func() tea.Cmd { return OpenLesson(r.env, lesson) }).Long("open the lesson that teaches this").When(lesson != ""),
		ui.Copy("the answer and its explanation", r.run.KeyMarkdown),
	}, r.pane.Keys())
}

// runKeys lead to the jobs, tasks and plans of each script that ran.
func (r *review) runKeys() []ui.Key {
	open := func(name, source string, runs trace.Pair) tea.Cmd {
		result := NewResult(r.env, subjectOf(r.run, name, source, runs))
		result.Guesses = r.answer.Counts
		return ui.Push(result)
	}
	const long = "go through the run line by line: its jobs, tasks and plans, and why"
	switch {
	case len(r.run.Scripts) > 1:
		letters := strings.Fields("a b c d")[:len(r.run.Scripts)]
		return []ui.Key{ui.Any(strings.Join(letters, " "), strings.Join(letters, " "), "see that version run", func(letter string) tea.Cmd {
			i := slices.Index(letters, letter)
			return open("Version "+exercises.Letter(i), r.run.Scripts[i].Source, r.run.Versions[i])
		}).Long(long)}
	case r.answer.Script != "" && r.grade.Runs.Off != nil:
		return []ui.Key{ui.Go("enter", "see it run", func() tea.Cmd { return open("Your script", r.answer.Script, r.grade.Runs) }).Long(long)}
	default:
		return []ui.Key{ui.Go("enter", "see it run", func() tea.Cmd { return open("The run", r.run.Script.Source, r.run.Traces) }).Long(long).When(len(r.run.Scripts) > 0)}
	}
}

func subjectOf(run *exercises.Run, name, source string, runs trace.Pair) Subject {
	return Subject{Name: name, Script: engine.Script{Name: run.Script.Name, Source: source}, Options: run.Options(), Runs: runs}
}

func (r *review) View(f ui.Frame) []string {
	return r.pane.View(r.page.Get(f, func() []string {
		width := f.Width
		if f.Wide() {
			width = view.Half(f.Width)
		}
		marked := view.Stack(marking(r.run, r.answer, r.grade, width), r.diagnosis(width))
		question := view.Stack(view.Markdown(r.run.Prompt(), width), scripts(r.run.Exercise, width))
		var credit []string
		if !f.Present {
			credit = view.Paint(theme.Dim, view.Prose(fmt.Sprintf("You earned %d of %d. %s", r.grade.Right, r.grade.Parts, exercises.CreditFormula), width))
		}
		if f.Wide() {
			return view.Beside(view.Stack(question, marked, credit), modelAnswer(r.run, width), width)
		}
		return view.Stack(marked, modelAnswer(r.run, width), view.Titled("The question", question), credit)
	}), f.Width, f.Height)
}

func (r *review) diagnosis(width int) []string {
	var lines []string
	for i, mistake := range r.grade.Mistakes {
		label, text := "Likely cause ", mistake.Text
		if mistake.Line != trace.WholeScript {
			label = fmt.Sprintf("Line %d ", mistake.Line)
		}
		if i == 0 && mistake.Lesson != "" {
			text += " Press l for the lesson."
		}
		lines = append(lines, view.Label(theme.Warn.Render(label), view.Prose(text, width-len(label)))...)
	}
	return lines
}

// modelAnswer leaves out an Explain's key points, since its marking lists them.
func modelAnswer(run *exercises.Run, width int) []string {
	var blocks [][]string
	for _, title := range exercises.AnswerSections() {
		if title != exercises.KeyPoints || run.Kind != exercises.Explain {
			blocks = append(blocks, view.Titled(title, view.Markdown(run.Section(title), width)))
		}
	}
	return view.Stack(blocks...)
}

// ExerciseText is an exercise as plain text, with or without its answer.
func ExerciseText(run *exercises.Run, withAnswer bool, width int) []string {
	blocks := [][]string{
		append(view.Paint(theme.Heading, view.Text(run.Title, width)), view.Markdown(run.Prompt(), width)...), material(run, width), view.Givens(run, width),
		view.Markdown(run.Task, width), targetLines(run.Targets, width),
	}
	if !withAnswer {
		for _, pick := range run.Picks {
			var lines []string
			for i, text := range pick.Options {
				lines = append(lines, option(i, text, false, false, len(pick.Right) > 1, width)...)
			}
			blocks = append(blocks, labelled(pick.Label, lines))
		}
		return view.Stack(blocks...)
	}
	key := marking(run, run.Key(), exercises.Grade{}, width)
	if run.Kind == exercises.Count {
		key = view.CountsByLine(run.Script.Source, run.Traces, nil, width)
	}
	return view.Stack(append(blocks, view.Titled("Answer", key), modelAnswer(run, width))...)
}
