package screen

import (
	"fmt"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/ui"
	"stagecraft/tui/internal/view"
)

const (
	blanksPerSide = 3
	blanksPerStep = 2 * blanksPerSide
	largestGuess  = 99999
)

// A predictForm takes a prediction: six numbers for each statement, or six for the whole script.
type predictForm struct {
	steps   []int
	totals  bool
	guesses exercises.Prediction
	// at counts blanks from the first of the first step.
	at int
	// fresh says that the cursor has just arrived, so that a digit replaces what is there.
	fresh bool
}

func newPredictForm(steps []int) *predictForm {
	return &predictForm{steps: steps, totals: len(steps) == 0, guesses: exercises.Prediction{}}
}

// lines lists what is asked about.
func (f *predictForm) lines() []int {
	if f.totals {
		return []int{trace.WholeScript}
	}
	return f.steps
}

func (f *predictForm) step() int                 { return f.at / blanksPerStep }
func (f *predictForm) line() int                 { return f.lines()[f.step()] }
func (f *predictForm) blanks() []exercises.Blank { return exercises.Blanks(f.line()) }
func (f *predictForm) blank() exercises.Blank    { return f.blanks()[f.at%blanksPerStep] }

// prediction leaves out what was typed in the other mode.
func (f *predictForm) prediction() exercises.Prediction {
	given := exercises.Prediction{}
	for blank, guess := range f.guesses {
		if slices.Contains(f.lines(), blank.Line) {
			given[blank] = guess
		}
	}
	return given
}

// keys returns the form's keys. It calls done when the learner has passed the last blank, or gives up.
func (f *predictForm) keys(done func(exercises.Prediction) tea.Cmd) []ui.Key {
	finish := func() tea.Cmd { return done(f.prediction()) }
	advance := func(to int) tea.Cmd {
		if to >= len(f.lines())*blanksPerStep {
			return finish()
		}
		f.moveTo(to)
		return nil
	}
	nextStep := (f.step() + 1) * blanksPerStep
	enter, mode := "next", "totals only"
	if f.at == len(f.lines())*blanksPerStep-1 {
		enter = "run"
	}
	if f.totals {
		mode = "step by step"
	}
	return []ui.Key{
		ui.Any("0 1 2 3 4 5 6 7 8 9", "0-9", "type", func(digit string) tea.Cmd { f.typeDigit(int(digit[0] - '0')); return nil }).Long("type a count"),
		ui.Go("enter space", enter, func() tea.Cmd { return advance(f.at + f.settle()) }).Long("go to the next blank; after the last, run"),
		ui.Go("s =", "same as AQE off", func() tea.Cmd {
			if !f.copyOff() {
				return ui.Say("Fill in the three counts for AQE off first.")
			}
			return advance(nextStep)
		}),
		ui.Do("t", mode, func() { f.totals = !f.totals; f.moveTo(0) }).When(len(f.steps) > 0),
		ui.Do("b", "previous line", func() { f.moveTo((f.step() - 1) * blanksPerStep) }).When(f.step() > 0),
		ui.Go("n", "skip", func() tea.Cmd { return advance(nextStep) }).Long("skip this line").When(!f.totals),
		ui.Go("r", "reveal", finish).Long("run now, with the answers so far"),
		ui.Move("left shift+tab h", "right tab l", "move between blanks", func(delta int) { f.moveTo(f.at + delta) }).Quiet(),
		ui.Do("backspace delete", "erase", f.erase).Quiet(),
	}
}

func (f *predictForm) moveTo(at int) {
	f.at, f.fresh = max(min(at, len(f.lines())*blanksPerStep-1), 0), true
}

func (f *predictForm) typeDigit(digit int) {
	if !f.fresh {
		digit += f.guesses[f.blank()] * 10
	}
	if digit <= largestGuess {
		f.guesses[f.blank()], f.fresh = digit, false
	}
}

// erase takes off a digit, or steps back from an empty blank.
func (f *predictForm) erase() {
	switch guess, given := f.guesses[f.blank()]; {
	case !given:
		f.moveTo(f.at - 1)
	case guess < 10:
		delete(f.guesses, f.blank())
	default:
		f.guesses[f.blank()], f.fresh = guess/10, false
	}
}

// settle fills in the stages and tasks that follow from no jobs, and returns how many blanks are dealt with.
func (f *predictForm) settle() int {
	if guess, given := f.guesses[f.blank()]; !given || guess != 0 || f.blank().Figure != exercises.Jobs {
		return 1
	}
	for _, blank := range f.blanks()[f.at%blanksPerStep:][:blanksPerSide] {
		f.guesses[blank] = 0
	}
	return blanksPerSide
}

func (f *predictForm) copyOff() bool {
	f.settle()
	blanks := f.blanks()
	if slices.ContainsFunc(blanks[:blanksPerSide], func(b exercises.Blank) bool { _, given := f.guesses[b]; return !given }) {
		return false
	}
	for i, blank := range blanks[:blanksPerSide] {
		f.guesses[blanks[blanksPerSide+i]] = f.guesses[blank]
	}
	return true
}

func (f *predictForm) status() string {
	if f.totals {
		return "totals"
	}
	return fmt.Sprintf("step %d of %d  %s", f.step()+1, len(f.steps), view.Dots(f.step(), len(f.steps)))
}

func (f *predictForm) view(width int) []string {
	ask := theme.Heading.Render("What does the whole script start?")
	if !f.totals {
		ask = theme.Heading.Render(fmt.Sprintf("What does line %d start?", f.line())) + theme.Dim.Render("  If no job, press 0 and then s.")
	}
	off, on := f.side("AQE off", f.blanks()[:blanksPerSide]), f.side("AQE on", f.blanks()[blanksPerSide:])
	if half := max(view.Width(off[1]), 37); half+3+view.Width(on[1]) <= width {
		return append([]string{view.Rule(ask, width)}, view.Beside(off, on, half)...)
	}
	return slices.Concat([]string{view.Rule(ask, width)}, off, on)
}

func (f *predictForm) side(title string, blanks []exercises.Blank) []string {
	row := ""
	for _, blank := range blanks {
		text := ""
		if guess, given := f.guesses[blank]; given {
			text = strconv.Itoa(guess)
		}
		box := theme.Dim.Render("[") + view.Pad(text, 3) + theme.Dim.Render("]")
		if blank == f.blank() {
			box = theme.Selected.Render("[" + view.Pad(text+"_", 3) + "]")
		}
		row += " " + string(blank.Figure) + " " + box
	}
	return []string{theme.Strong.Render(title), row[1:]}
}
