package screen

import (
	"fmt"
	"io/fs"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/exercises/drill"
	"stagecraft/exercises/progress"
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
