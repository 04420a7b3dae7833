package screen

import (
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A field is one line of a prompt.
type field struct{ label, text string }

// A prompt asks for a few short texts. It stays open until done leads away, so that an error loses nothing.
type prompt struct {
	name, about string
	fields      []field
	at          int
	// fresh says that the field holds a suggestion, which typing replaces.
	fresh bool
	done  func(values []string) tea.Cmd
}

func newPrompt(name, about string, fields []field, done func([]string) tea.Cmd) *prompt {
	return &prompt{name: name, about: about, fields: fields, fresh: true, done: done}
}

func (p *prompt) Title() (name, status string) { return p.name, "" }

func (p *prompt) Keys() []ui.Key {
	enter := "next"
	if p.at == len(p.fields)-1 {
		enter = "save"
	}
	return []ui.Key{
		ui.Go("enter", enter, p.enter),
		ui.Move("up shift+tab", "down tab", "field", p.move).When(len(p.fields) > 1),
		ui.Do("ctrl+u", "clear", func() { p.fields[p.at].text = "" }),
	}
}

func (p *prompt) move(delta int) { p.at, p.fresh = (p.at+delta+len(p.fields))%len(p.fields), true }

func (p *prompt) enter() tea.Cmd {
	if p.at < len(p.fields)-1 {
		p.move(1)
		return nil
	}
	var values []string
	for _, f := range p.fields {
		values = append(values, strings.TrimSpace(f.text))
	}
	if empty := slices.Index(values, ""); empty >= 0 {
		p.at = empty
		return ui.Say(p.fields[empty].label + " is empty.")
	}
	p.fresh = false
	return p.done(values)
}

func (p *prompt) Typing() bool { return true }

func (p *prompt) Type(msg tea.KeyMsg) tea.Cmd {
	text := []rune(p.fields[p.at].text)
	switch {
	case msg.Type == tea.KeyBackspace:
		text = text[:max(len(text)-1, 0)]
	case p.fresh && len(msg.Runes) > 0:
		text = nil
	}
	p.fields[p.at].text, p.fresh = string(slices.DeleteFunc(append(text, msg.Runes...), unicode.IsControl)), false
	return nil
}

func (p *prompt) View(f ui.Frame) []string {
	var lines []string
	for i, each := range p.fields {
		label, text := theme.Dim.Render("  "+view.Pad(each.label, 13)), view.Line(each.text)
		if i == p.at {
			if p.fresh {
				text = theme.Selected.Render(text)
			}
			label, text = theme.Heading.Render("▸ "+view.Pad(each.label, 13)), text+theme.Selected.Render("_")
		}
		lines = append(lines, view.Hang(label, text, f.Width)...)
	}
	return view.Stack(view.Prose(p.about, f.Width), lines)
}
