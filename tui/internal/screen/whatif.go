package screen

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine"
	"stagecraft/engine/trace"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A knob is a setting to ask "what if" about. Its values suit data as small as ours.
type knob struct {
	label, key, standard string
	values               []string
}

var knobs = []knob{
	{"Shuffle partitions", "spark.sql.shuffle.partitions", "200", []string{"1", "4", "8", "50", "200", "1000"}},
	{"Broadcast threshold", "spark.sql.autoBroadcastJoinThreshold", "10MB", []string{"-1", "1KB", "10KB", "100KB", "10MB"}},
	{"AQE, in both runs", "spark.sql.adaptive.enabled", "true", []string{"false", "true"}},
	{"AQE coalescing", "spark.sql.adaptive.coalescePartitions.enabled", "true", []string{"false", "true"}},
	{"Advisory size", "spark.sql.adaptive.advisoryPartitionSizeInBytes", "64MB", []string{"1KB", "4KB", "16KB", "64KB", "64MB"}},
	{"Least merged size", "spark.sql.adaptive.coalescePartitions.minPartitionSize", "1MB", []string{"1B", "1KB", "16KB", "1MB"}},
	{"Skew splitting", "spark.sql.adaptive.skewJoin.enabled", "true", []string{"false", "true"}},
	{"Skew threshold", "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "256MB", []string{"1KB", "10KB", "100KB", "256MB"}},
	{"Skew factor", "spark.sql.adaptive.skewJoin.skewedPartitionFactor", "5", []string{"1", "2", "5", "10"}},
}

// A whatIf runs a script again under other settings, and shows what moved.
type whatIf struct {
	env           *Env
	base, changed Subject
	// values holds the overrides that changed ran under, by key.
	values map[string]string
	at     int
	// typed is the value being entered, or nil.
	typed      []rune
	list, pane ui.Pane
}

func openWhatIf(env *Env, subject Subject, _ int) tea.Cmd {
	return ui.Push(&whatIf{env: env, base: subject, changed: subject})
}

func (w *whatIf) Title() (name, status string) {
	if len(w.values) > 0 {
		status = view.Count(len(w.values), "setting") + " changed"
	}
	return "What if", status
}

func (w *whatIf) Keys() []ui.Key {
	if w.Typing() {
		return []ui.Key{
			ui.Go("enter", "run with this value", func() tea.Cmd { return w.set(strings.TrimSpace(string(w.typed))) }),
			ui.Do("esc", "cancel", func() { w.typed = nil }),
		}
	}
	return []ui.Key{
		ui.Move("up k", "down j", "setting", func(delta int) { w.at = max(min(w.at+delta, len(knobs)-1), 0) }),
		ui.Any("left h right l", "←→", "change it and run", w.turn),
		ui.Do("e", "type a value", func() { w.typed = []rune{} }),
		ui.Go("enter", "open this run", func() tea.Cmd { return ui.Push(NewResult(w.env, w.changed)) }).When(len(w.values) > 0),
		ui.Do("r", "reset", func() { w.values, w.changed = nil, w.base }).When(len(w.values) > 0),
		ui.Move("pgup", "pgdown space", "scroll the figures", func(delta int) { w.pane.Page(delta) }).Quiet(),
	}
}

func (w *whatIf) Typing() bool { return w.typed != nil }

func (w *whatIf) Type(msg tea.KeyMsg) tea.Cmd {
	if msg.Type == tea.KeyBackspace {
		w.typed = w.typed[:max(len(w.typed)-1, 0)]
	}
	w.typed = append(w.typed, msg.Runes...)
	return nil
}

// turn goes round the knob's values, with "unchanged" among them.
func (w *whatIf) turn(key string) tea.Cmd {
	values := append([]string{""}, knobs[w.at].values...)
	at := max(slices.Index(values, w.values[knobs[w.at].key]), 0) + 1
	if key == "left" || key == "h" {
		at += len(values) - 2
	}
	return w.set(values[at%len(values)])
}

// set runs the script with the knob at value. An empty value leaves the knob as it was at first.
func (w *whatIf) set(value string) tea.Cmd {
	w.typed = nil
	values := overridden(engine.Options{Overrides: w.values}, map[string]string{knobs[w.at].key: value}).Overrides
	if value == "" {
		delete(values, knobs[w.at].key)
	}
	subject := w.base
	subject.Name, subject.Options = "Changed run", overridden(subject.Options, values)
	return ui.Run("Running again", func(ctx context.Context, progress func(trace.Progress)) trace.Pair {
		options := subject.Options
		options.DiscardWrites, options.Progress = true, progress
		return engine.RunBoth(ctx, subject.Script, options)
	}, func(runs trace.Pair) tea.Cmd {
		subject.Runs = runs
		w.values, w.changed = values, subject
		return nil
	})
}

func (w *whatIf) View(f ui.Frame) []string {
	if f.Wide() {
		const left = 76
		return view.Beside(view.Fill(w.settings(left, len(knobs)), f.Height), w.moved(f.Width-left-3, f.Height), left)
	}
	top := w.settings(f.Width, max(min(len(knobs), f.Height-12), 3))
	return slices.Concat(top, []string{view.Rule(theme.Heading.Render("What moved"), f.Width)}, w.moved(f.Width, f.Height-len(top)-1))
}

func (w *whatIf) settings(width, height int) []string {
	rows := make([][]string, len(knobs))
	for i, k := range knobs {
		label, value := "  "+k.label, theme.Dim.Render(w.original(k))
		if changed, ok := w.values[k.key]; ok {
			value += theme.Dim.Render(" → ") + theme.Warn.Render(view.Line(changed))
		}
		if i == w.at {
			label = theme.Heading.Render("▸ " + k.label)
			if w.Typing() {
				value = theme.Selected.Render("[" + view.Line(string(w.typed)) + "_]")
			}
		}
		rows[i] = []string{label, value}
	}
	w.list.Reveal(view.Span{From: w.at, To: w.at + 1})
	return append(slices.Clone(w.list.View(view.Table("ll", rows), width, height)), theme.Dim.Render("  "+knobs[w.at].key))
}

// original is the value that the first runs had.
func (w *whatIf) original(k knob) string {
	if value, ok := w.base.Options.Overrides[k.key]; ok {
		return view.Line(value)
	}
	for _, setting := range slices.Backward(w.base.Runs.Traces()[0].Settings) {
		if setting.Key == k.key {
			return view.Line(setting.Value) + " (the script's)"
		}
	}
	if k.key == "spark.sql.adaptive.enabled" {
		return "off, then on"
	}
	return k.standard
}

func (w *whatIf) moved(width, height int) []string {
	source := w.base.Script.Source
	lines := view.CountsByLine(source, w.changed.Runs, &w.base.Runs, width)
	if failure := w.changed.Runs.Err(); failure != nil {
		lines = view.Failure(failure, source, width)
	} else if len(w.values) > 0 {
		lines = append(lines, view.Differences(w.base.Runs, w.changed.Runs, width)...)
	}
	w.pane.Hint = "space for"
	return w.pane.View(lines, width, height)
}
