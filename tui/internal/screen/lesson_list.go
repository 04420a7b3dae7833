package screen

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/lessons"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

func openLessons(env *Env) tea.Cmd {
	course, err := lessons.Load(env.Pack)
	switch {
	case err != nil:
		return ui.Fail(err)
	case len(course) == 0:
		return ui.Say("This pack has no lessons.")
	}
	return ui.Push(Lessons(env, course, ""))
}

// Lessons is the list of lessons. The cursor starts on the one with that ID, or else on the first that is not done.
func Lessons(env *Env, course []*lessons.Lesson, id string) ui.Screen {
	picker := &ui.Picker{Name: "Lessons", Items: func() []ui.Item { return lessonItems(env, course) }}
	picker.Cursor = slices.IndexFunc(course, func(l *lessons.Lesson) bool { return l.ID == id })
	if credits := latestCredits(env); picker.Cursor < 0 {
		picker.Cursor = slices.IndexFunc(course, func(l *lessons.Lesson) bool { return !scoreOf(l.Questions(), credits).done() })
	}
	picker.More = []ui.Key{
		ui.Go("/", "search", func() tea.Cmd { return openSearch(env) }).Long("search the whole course"),
		ui.Go("g", "glossary", func() tea.Cmd { return openGlossary(env) }),
		ui.Go("c", "cheat sheet", func() tea.Cmd { return openCheatSheet(env) }),
	}
	return picker
}

func lessonItems(env *Env, course []*lessons.Lesson) []ui.Item {
	credits := latestCredits(env)
	items := make([]ui.Item, len(course))
	for i, lesson := range course {
		mark, state := theme.Dim.Render("○"), ""
		switch score := scoreOf(lesson.Questions(), credits); {
		case score.done():
			mark, state = theme.Good.Render("✓"), "done, "+score.String()
		case score.answered > 0:
			mark, state = theme.Accent.Render("●"), fmt.Sprintf("%d of %d answered", score.answered, score.questions)
		case env.Store().Draft(placeKey(lesson)) != "":
			mark, state = theme.Accent.Render("●"), "started"
		}
		items[i] = ui.Item{
			Label: fmt.Sprintf("%2d  %s", i+1, lesson.Title), Detail: fmt.Sprintf("%2d min  %s", lesson.Minutes, state), Mark: mark,
			Open:    func() tea.Cmd { return ui.Push(newReader(env, lesson)) },
			Preview: func(width int) []string { return lessonPreview(lesson, width) },
		}
	}
	return items
}

func lessonPreview(lesson *lessons.Lesson, width int) []string {
	var titles []string
	for _, section := range lesson.Sections[1:] {
		if !slices.Contains([]string{lessons.InterviewAnswer, lessons.Questions, lessons.Sources}, section.Title) {
			titles = append(titles, strings.ReplaceAll(section.Title, "`", ""))
		}
	}
	return view.Stack(view.Markdown(lesson.Summary, width), view.Paint(theme.Dim, view.Prose(strings.Join(titles, " · "), width)))
}

// latestCredits holds, by ID, what the last answer to each exercise earned.
func latestCredits(env *Env) map[string]float64 {
	credits := map[string]float64{}
	for _, attempt := range env.Store().Attempts() {
		credits[attempt.Exercise] = attempt.Grade.Credit
	}
	return credits
}

// A lessonScore says how far the learner is with a lesson's questions.
type lessonScore struct {
	questions, answered int
	credit              float64
	// due lists the questions to ask next: those not yet answered, or all of them again.
	due []string
}

func scoreOf(ids []string, credits map[string]float64) lessonScore {
	score := lessonScore{questions: len(ids)}
	for _, id := range ids {
		if credit, answered := credits[id]; answered {
			score.answered, score.credit = score.answered+1, score.credit+credit
		} else {
			score.due = append(score.due, id)
		}
	}
	if score.done() {
		score.due = ids
	}
	return score
}

func (s lessonScore) done() bool     { return s.questions > 0 && s.answered == s.questions }
func (s lessonScore) String() string { return fmt.Sprintf("%.0f%%", 100*s.credit/float64(s.questions)) }
