package screen

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/dustin/go-humanize"

	"stagecraft/engine"
	"stagecraft/engine/trace"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

// A knob is a setting to ask "what if" about. Its values suit data as small as ours.
type knob struct {
	label, key, standard string
	// values are space-separated, from the least to the most.
	values, about string
}

const (
	aqeKeys = "spark.sql.adaptive."
	// eachSetting is no value of Spark's: it stands for one run with AQE off and one with AQE on.
	eachSetting = "each"
)

var knobs = []knob{
	{"Shuffle partitions", "spark.sql.shuffle.partitions", "200", "1 4 8 50 200 1000", "How many partitions a join or an aggregate shuffles into."},
	{"Broadcast threshold", "spark.sql.autoBroadcastJoinThreshold", "10MB", "-1 1KB 10KB 100KB 10MB", "A join side up to this size is broadcast; -1 means never."},
	{"AQE, in both runs", aqeKeys + "enabled", eachSetting, "false each true", "With each, one run has AQE off and the other on."},
	{"AQE coalescing", aqeKeys + "coalescePartitions.enabled", "true", "false true", "Whether AQE merges small shuffle partitions."},
	{"Advisory size", aqeKeys + "advisoryPartitionSizeInBytes", "64MB", "1KB 4KB 16KB 64KB 64MB", "The size that AQE aims at when it merges or splits."},
	{"Least merged size", aqeKeys + "coalescePartitions.minPartitionSize", "1MB", "1B 1KB 16KB 1MB", "AQE merges until a partition is at least this large."},
	{"Skew splitting", aqeKeys + "skewJoin.enabled", "true", "false true", "Whether AQE splits a join's skewed partitions."},
	{"Skew threshold", aqeKeys + "skewJoin.skewedPartitionThresholdInBytes", "256MB", "1KB 10KB 100KB 256MB", "Only a partition above this size counts as skewed."},
	{"Skew factor", aqeKeys + "skewJoin.skewedPartitionFactor", "5", "1 2 5 10", "Only a partition above this many times the median counts as skewed."},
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

// value is the one that the knob has now.
func (w *whatIf) value(k knob) string { return cmp.Or(w.values[k.key], w.original(k)) }

// choices are the knob's values, with the script's own and a typed one in their places.
func (w *whatIf) choices(k knob) []string {
	size := func(value string) uint64 { n, _ := humanize.ParseBytes(value); return n } // What is no size sorts first.
	// A script that sets AQE itself leaves no run of each.
	values := slices.DeleteFunc(strings.Fields(k.values), func(value string) bool { return value == eachSetting && w.original(k) != eachSetting })
	for _, value := range []string{w.original(k), w.value(k)} {
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(size(a), size(b)) })
	return values
}

func (w *whatIf) turn(key string) tea.Cmd {
	values := w.choices(knobs[w.at])
	at := slices.Index(values, w.value(knobs[w.at])) + 1
	if key == "left" || key == "h" {
		at -= 2
	}
	if at < 0 || at == len(values) {
		return nil
	}
	return w.set(values[at])
}

// set runs the script with the knob at value. An empty value leaves the knob as it was at first.
func (w *whatIf) set(value string) tea.Cmd {
	w.typed = nil
	values := overridden(engine.Options{Overrides: w.values}, map[string]string{knobs[w.at].key: value}).Overrides
	if value == "" || value == w.original(knobs[w.at]) {
		delete(values, knobs[w.at].key)
	}
	subject := w.base
	subject.Name, subject.Options = "Changed run", overridden(subject.Options, values)
	return ui.Run("Running again", func(ctx context.Context, progress func(trace.Progress)) trace.Pair {
		options := subject.Options
		options.DiscardWrites, options.Progress = true, progress
		return engine.RunBoth(ctx, subject.Script, options)
	}, func(runs trace.Pair) tea.Cmd {
		subject.Runs, w.pane = runs, ui.Pane{}
		w.values, w.changed = values, subject
		return nil
	})
}

func (w *whatIf) View(f ui.Frame) []string {
	if f.Wide() {
		const left = 76
		return view.Beside(view.Fill(w.settings(left, len(knobs)), f.Height), w.moved(f.Width-left-3, f.Height), left)
	}
	top := w.settings(f.Width, max(min(len(knobs), f.Height-15), 3))
	return slices.Concat(top, []string{view.Rule(theme.Heading.Render("What moved"), f.Width)}, w.moved(f.Width, f.Height-len(top)-1))
}

func (w *whatIf) settings(width, height int) []string {
	rows := make([][]string, len(knobs))
	for i, k := range knobs {
		label, value := "  "+k.label, view.Choices(w.choices(k), w.value(k))
		if _, changed := w.values[k.key]; changed {
			value += theme.Warn.Render("  was " + view.Line(w.original(k)))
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
	k := knobs[w.at]
	return slices.Concat(w.list.View(view.Table("ll", rows), width, height), view.Text(k.about, width), []string{theme.Dim.Render(k.key)})
}

// original is the value that the first runs had.
func (w *whatIf) original(k knob) string {
	if value, ok := w.base.Options.Overrides[k.key]; ok {
		return value
	}
	for _, setting := range slices.Backward(w.base.Runs.Traces()[0].Settings) {
		if setting.Key == k.key {
			return setting.Value
		}
	}
	return k.standard
}

func (w *whatIf) moved(width, height int) []string {
	source, runs := w.base.Script.Source, w.changed.Runs
	lines := view.CountsByLine(source, runs, &w.base.Runs, width)
	if failure := runs.Err(); failure != nil {
		lines = view.Failure(failure, source, width)
	} else if len(w.values) > 0 {
		lines = append(lines, view.Differences(w.base.Runs, runs, width)...)
	}
	w.pane.Hint = "space for"
	return w.pane.View(view.Stack(lines, view.JobsByLine(source, runs, width)), width, height)
}
