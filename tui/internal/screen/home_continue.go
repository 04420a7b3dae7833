package screen

import (
	"fmt"
	"io/fs"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/exercises/drill"
	"stagecraft/exercises/progress"
	"stagecraft/lessons"
	"stagecraft/tui/internal/scorecard"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// waiting lists what the learner can take up again: the newest unfinished drill, the last place and the reviews that are due.
func waiting(env *Env) (items []ui.Item) {
	if open := slices.DeleteFunc(drill.Unfinished(env.Store()), func(s *drill.Sitting) bool { return s.Review }); len(open) > 0 {
		sitting := open[0]
		detail := fmt.Sprintf("Drill %d (%s): %d of %d answered", sitting.ID(), scorecard.Mode(sitting.Spec), sitting.Answered(), len(sitting.Questions))
		items = append(items, ui.Item{Label: "Continue", Detail: detail, Open: func() tea.Cmd {
			return withBank(env, func(bank *drill.Bank) ui.Screen { return ResumeDrill(env, bank, sitting) })
		}})
	}
	place := env.Store().Place()
	if _, err := fs.Stat(env.Pack, place.Kind+"s/"+place.ID+".md"); err == nil {
		items = append(items, ui.Item{Label: "Continue", Detail: place.Title + " (" + place.Kind + ")", Open: func() tea.Cmd {
			if place.Kind == progress.InLesson {
				return OpenLesson(env, place.ID)
			}
			return OpenExercises(env, []string{place.ID})
		}})
	}
	if due := drill.Due(env.Store(), env.Pack, env.time()); len(due) > 0 {
		items = append(items, ui.Item{Label: "Review", Detail: view.Count(len(due), "exercise") + " due for another try", Open: func() tea.Cmd { return openReviews(env) }})
	}
	return items
}

// nextLesson offers the first lesson that has not been opened, unless the learner is in the middle of one.
func nextLesson(env *Env, course []*lessons.Lesson) []ui.Item {
	at := slices.IndexFunc(course, func(l *lessons.Lesson) bool { return env.Store().Draft(placeKey(l)) == "" })
	place := env.Store().Place()
	reading := func(l *lessons.Lesson) bool {
		return place.Kind == progress.InLesson && place.ID == l.ID && !scoreOf(l.Questions(), latestCredits(env)).done()
	}
	if at < 0 || slices.ContainsFunc(course, reading) {
		return nil
	}
	label := "Up next"
	if at == 0 {
		label = "Start here"
	}
	detail := fmt.Sprintf("Lesson %d: %s (%d min)", at+1, course[at].Title, course[at].Minutes)
	return []ui.Item{{Label: label, Detail: detail, Open: func() tea.Cmd { return OpenLesson(env, course[at].ID) }}}
}

// openReviews takes up a review that was left half done, or else starts one.
func openReviews(env *Env) tea.Cmd {
	return withBank(env, func(bank *drill.Bank) ui.Screen {
		for _, sitting := range drill.Unfinished(env.Store()) {
			if sitting.Review {
				return ResumeDrill(env, bank, sitting)
			}
		}
		return StartDrill(env, bank, bank.Review(drill.Due(env.Store(), env.Pack, env.time())))
	})
}
