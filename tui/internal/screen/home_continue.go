package screen

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/exercises/drill"
	"stagecraft/exercises/progress"
	"stagecraft/tui/internal/scorecard"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// waiting lists what the learner can take up again: the last place, an unfinished drill and the reviews that are due.
func waiting(env *Env) (items []ui.Item) {
	place := env.Store().Place()
	if _, err := fs.Stat(env.Pack, place.Kind+"s/"+place.ID+".md"); err == nil {
		items = append(items, ui.Item{Label: "Continue", Detail: place.Title + " (" + place.Kind + ")", Open: func() tea.Cmd {
			if place.Kind == progress.InLesson {
				return OpenLesson(env, place.ID)
			}
			return OpenExercises(env, []string{place.ID})
		}})
	}
	if sitting := drillToResume(env, place); sitting != nil {
		item := ui.Item{
			Label:  "Continue",
			Detail: fmt.Sprintf("Drill %d (%s), %d of %d answered", sitting.ID(), scorecard.Mode(sitting.Spec), sitting.Answered(), len(sitting.Questions)),
			Open: func() tea.Cmd {
				return withBank(env, func(bank *drill.Bank) ui.Screen { return ResumeDrill(env, bank, sitting) })
			},
		}
		if items != nil {
			item.Label = "Resume"
		}
		items = append(items, item)
	}
	if due := drill.Due(env.Store(), env.Pack, env.time()); len(due) > 0 {
		items = append(items, ui.Item{Label: "Review", Detail: view.Count(len(due), "exercise") + " due for another try", Open: func() tea.Cmd { return openReviews(env) }})
	}
	return items
}

// drillToResume is the unfinished drill that was open last, or else the newest.
func drillToResume(env *Env, place progress.Place) *drill.Sitting {
	open := slices.DeleteFunc(drill.Unfinished(env.Store()), func(s *drill.Sitting) bool { return s.Review })
	if len(open) == 0 {
		return nil
	}
	last := slices.IndexFunc(open, func(s *drill.Sitting) bool {
		return place.Kind == progress.InDrill && place.ID == strconv.FormatInt(s.ID(), 10)
	})
	return open[max(last, 0)]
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
