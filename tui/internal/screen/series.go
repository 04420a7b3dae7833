package screen

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/exercises/progress"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
)

// A series asks some exercises in turn. It saves each key as a draft, and each answer as an attempt.
type series struct {
	env *Env
	all []*exercises.Exercise
	// opened, if set, hears which of them is in view.
	opened func(at int)
}

// An exerciseDraft is an answer that was not handed in, with the variant that it is for.
type exerciseDraft struct {
	Seed   int64            `json:"seed"`
	Answer exercises.Answer `json:"answer"`
}

func exerciseDraftKey(id string) string { return "exercise/" + id }

// OpenExercises asks the exercises with those IDs in turn, and then comes back.
func OpenExercises(env *Env, ids []string) tea.Cmd {
	all, err := exercises.Load(env.Pack)
	s := &series{env: env}
	for _, id := range ids {
		at := slices.IndexFunc(all, func(e *exercises.Exercise) bool { return e.ID == id })
		switch {
		case at >= 0:
			s.all = append(s.all, all[at])
		case err != nil:
			return ui.Fail(err)
		default:
			return ui.Fail(fmt.Errorf("no exercise is called %q", id))
		}
	}
	if len(s.all) == 0 {
		return nil
	}
	return s.open(0, ui.Push)
}

// draft is what was left unfinished, or else an empty answer to the variant after the last one answered.
func (s *series) draft(id string) (d exerciseDraft) {
	if json.Unmarshal([]byte(s.env.Store().Draft(exerciseDraftKey(id))), &d) == nil {
		return d
	}
	d = exerciseDraft{}
	for _, attempt := range s.env.Store().Attempts() {
		if attempt.Exercise == id {
			d.Seed = attempt.Seed + 1
		}
	}
	return d
}

func (s *series) open(at int, place func(ui.Screen) tea.Cmd) tea.Cmd {
	return s.ask(at, s.draft(s.all[at].ID), place)
}

// ask runs the exercise first, since the question shows facts that only a run can give.
func (s *series) ask(at int, draft exerciseDraft, place func(ui.Screen) tea.Cmd) tea.Cmd {
	e := s.all[at].Variant(draft.Seed)
	return ui.Try("Preparing "+e.Title, func(ctx context.Context, report func(trace.Progress)) (*exercises.Run, error) {
		return e.Run(ctx, report)
	}, func(run *exercises.Run) tea.Cmd {
		if s.opened != nil {
			s.opened(at)
		}
		s.env.Store().SetPlace(progress.Place{Kind: progress.InExercise, ID: e.ID, Title: e.Title})
		return place(Ask(s.env, run, s.asking(at, e, draft.Answer)))
	})
}

func (s *series) asking(at int, e *exercises.Exercise, draft exercises.Answer) Asking {
	store := s.env.Store()
	return Asking{
		Draft: draft,
		OnEdit: func(answer exercises.Answer) {
			text, _ := json.Marshal(exerciseDraft{e.Seed, answer}) // Plain data always marshals.
			store.SaveDraft(exerciseDraftKey(e.ID), string(text))
		},
		OnAnswer: func(answer exercises.Answer, grade exercises.Grade) {
			store.SaveAttempt(progress.Attempt{Exercise: e.ID, Seed: e.Seed, Answer: answer, Grade: grade})
			store.SaveDraft(exerciseDraftKey(e.ID), "")
		},
		Next: func() tea.Cmd {
			if at+1 == len(s.all) {
				return ui.Back()
			}
			return s.open(at+1, ui.Replace)
		},
		Another: func() tea.Cmd { return s.ask(at, exerciseDraft{Seed: e.Seed + 1}, ui.Replace) },
		Status:  func() string { return s.status(at, e) },
	}
}

func (s *series) status(at int, e *exercises.Exercise) (text string) {
	if variant := uint64(e.Seed) % uint64(e.Variants()); variant > 0 {
		text = fmt.Sprintf("seed %d", variant)
	}
	if len(s.all) > 1 {
		text = withStatus(text, func() string { return fmt.Sprintf("%d/%d", at+1, len(s.all)) })
	}
	if text == "" {
		return ""
	}
	return theme.Dim.Render(text)
}
