package screen

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/exercises/drill"
	"stagecraft/exercises/progress"
	"stagecraft/tui/internal/scorecard"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A progressScreen shows mastery by topic, and leads to past drills and other profiles.
type progressScreen struct {
	env      *Env
	bank     *drill.Bank
	standing func() scorecard.Standing
	pane     ui.Pane
}

// Progress is the learner's record.
func Progress(env *Env, bank *drill.Bank) ui.Screen {
	return &progressScreen{env: env, bank: bank, standing: fromStore(env, func() scorecard.Standing {
		return scorecard.Stand(env.Store(), env.Pack, bank.All, env.time())
	})}
}

func openProgress(env *Env) tea.Cmd {
	return withBank(env, func(bank *drill.Bank) ui.Screen { return Progress(env, bank) })
}

func (p *progressScreen) Title() (name, status string) {
	return "Progress", "profile " + view.Line(p.env.Store().Profile())
}

func (p *progressScreen) Keys() []ui.Key {
	standing := p.standing()
	return slices.Concat([]ui.Key{
		ui.Go("enter d", "past drills", p.pastDrills).When(len(standing.Drills) > 0),
		ui.Go("r", "review", func() tea.Cmd { return openReviews(p.env) }).Long("answer the reviews that are due").When(len(standing.Due) > 0),
		ui.Go("p", "switch profile", p.profiles),
	}, p.pane.Keys())
}

func (p *progressScreen) View(f ui.Frame) []string {
	standing, half := p.standing(), view.Half(f.Width)
	page := view.Stack(standing.Topics(f.Width), standing.History(f.Width))
	if f.Wide() && len(standing.Drills) > 0 {
		page = view.Beside(standing.Topics(half), standing.History(half), half)
	}
	return p.pane.View(view.Stack(storeWarning(p.env, f.Width), page), f.Width, f.Height)
}

func (p *progressScreen) pastDrills() tea.Cmd {
	return ui.Push(&ui.Picker{Name: "Drills", Items: fromStore(p.env, func() (items []ui.Item) {
		for _, sitting := range drill.Sittings(p.env.Store()) {
			item := ui.Item{Open: func() tea.Cmd { return ui.Push(ResumeDrill(p.env, p.bank, sitting)) }}
			item.Label, item.Detail = scorecard.DrillLine(sitting.Summary())
			items = append(items, item)
		}
		return items
	})})
}

func (p *progressScreen) profiles() tea.Cmd {
	store := p.env.Store()
	picker := &ui.Picker{Name: "Profiles", Intro: func(width int) []string {
		return view.Prose("Each profile has its own answers, drills and reviews. A switch lasts until you quit; --profile NAME starts in one.", width)
	}}
	var items []ui.Item
	for i, name := range store.Profiles() {
		items = append(items, ui.Item{Label: name, Open: func() tea.Cmd { store.Use(name); return ui.Back() }})
		if name == store.Profile() {
			items[i].Detail, picker.Cursor = "in use", i
		}
	}
	picker.Items = ui.Fixed(append(items, ui.Item{Label: "New profile…", Open: func() tea.Cmd { return ui.Replace(&profileForm{store: store}) }}))
	return ui.Push(picker)
}

// A profileForm takes the name of a new profile.
type profileForm struct {
	store *progress.Store
	name  []rune
}

func (*profileForm) Title() (name, status string) { return "New profile", "" }
func (*profileForm) Typing() bool                 { return true }

func (f *profileForm) Keys() []ui.Key {
	name := strings.Join(strings.Fields(string(f.name)), " ")
	return []ui.Key{
		ui.Go("enter", "use this profile", func() tea.Cmd { f.store.Use(name); return ui.Back() }).When(name != ""),
		ui.Do("backspace", "erase", func() { f.name = f.name[:max(len(f.name)-1, 0)] }).Quiet(),
	}
}

func (f *profileForm) Type(msg tea.KeyMsg) tea.Cmd {
	f.name = append(f.name, msg.Runes...)
	return nil
}

func (f *profileForm) View(frame ui.Frame) []string {
	return append([]string{""}, view.Hang("Name: ", view.Line(string(f.name))+theme.Selected.Render(" "), frame.Width)...)
}

// profileStatus names the profile, unless it is the default one.
func profileStatus(env *Env) string {
	if name := env.Store().Profile(); name != progress.DefaultProfile {
		return "profile " + view.Line(name)
	}
	return ""
}

func storeWarning(env *Env, width int) []string {
	if warning := env.Store().Warning(); warning != "" {
		return view.Paint(theme.Warn, view.Prose(warning, width))
	}
	return nil
}
