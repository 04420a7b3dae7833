package exercises

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stagecraft/engine/trace"
)

// CreditFormula says how Grade works out its credit.
const CreditFormula = "Credit = parts right ÷ parts. A part is one count, pick, goal or key point; a count that is 0, " +
	"and that you did not guess otherwise, is no part. A fix that changes the rows earns nothing."

// An Answer is what a learner gave, or has typed so far. Each kind uses its own fields.
type Answer struct {
	// Counts answers a Count, either for the whole script or for its statements.
	Counts Prediction `json:"counts,omitempty"`
	// Picked holds the places of the chosen options, for each of the run's Picks.
	Picked [][]int `json:"picked,omitempty"`
	// Number answers a Plan.
	Number *int64 `json:"number,omitempty"`
	// Script answers a Fix.
	Script string `json:"script,omitempty"`
	// Text answers an Explain, unless it was spoken. Ticked holds the places of the Points that it covered.
	Text   string `json:"text,omitempty"`
	Ticked []int  `json:"ticked,omitempty"`
	// Note is the marker's remark.
	Note string `json:"note,omitempty"`
}

// Clone returns a copy that shares nothing that can change.
func (a Answer) Clone() Answer {
	a.Counts, a.Ticked, a.Picked = maps.Clone(a.Counts), slices.Clone(a.Ticked), slices.Clone(a.Picked)
	for i, picked := range a.Picked {
		a.Picked[i] = slices.Clone(picked)
	}
	return a
}

// PickedIn returns the places chosen in one of the run's Picks.
func (a Answer) PickedIn(pick int) []int {
	if pick >= len(a.Picked) {
		return nil
	}
	return a.Picked[pick]
}

// A Grade is what an answer earned.
type Grade struct {
	// Credit is Right ÷ Parts, from 0 to 1.
	Credit float64 `json:"credit"`
	Right  int     `json:"right"`
	Parts  int     `json:"parts"`
	// ByPerson says that a person marked it, not the engine.
	ByPerson bool `json:"by_person,omitempty"`
	// Mistakes are the beliefs that would lead to the wrong counts given.
	Mistakes []Mistake `json:"mistakes,omitempty"`
	// Targets and Runs are those of the script that answered a Fix.
	Targets []Target   `json:"targets,omitempty"`
	Runs    trace.Pair `json:"-"`
}

// Grade marks an answer by CreditFormula. Only a Fix has to run anything.
func (r *Run) Grade(ctx context.Context, answer Answer) Grade {
	var grade Grade
	switch r.Kind {
	case Count:
		grade = r.gradeCounts(answer.Counts)
	case Fix:
		grade = r.gradeFix(ctx, cmp.Or(answer.Script, r.Script.Source))
	case Plan:
		grade.add(answer.Number != nil && *answer.Number == r.Number)
	case Explain:
		grade.ByPerson = true
		for i := range r.Points {
			grade.add(slices.Contains(answer.Ticked, i))
		}
	default:
		for i, pick := range r.Picks {
			grade.addPick(pick, answer.PickedIn(i))
		}
	}
	grade.Credit = float64(grade.Right) / float64(max(grade.Parts, 1))
	return grade
}

func (g *Grade) add(right bool) {
	if g.Parts++; right {
		g.Right++
	}
}

// addPick counts a wrong tick among many as a part too, so that ticking everything does not pay.
func (g *Grade) addPick(pick Pick, picked []int) {
	if len(pick.Right) == 1 {
		g.add(slices.Equal(picked, pick.Right))
		return
	}
	for i := range pick.Options {
		if right, ticked := slices.Contains(pick.Right, i), slices.Contains(picked, i); right || ticked {
			g.add(right && ticked)
		}
	}
}

func (r *Run) gradeCounts(guesses Prediction) Grade {
	lines := r.Steps()
	if guesses.OfTotals() {
		lines = []int{trace.WholeScript}
	}
	grade := Grade{Mistakes: r.diagnose(guesses, lines)}
	for _, line := range lines {
		for _, blank := range Blanks(line) {
			if guess, measured := guesses[blank], blank.Measured(r.Traces); guess != 0 || measured != 0 {
				grade.add(guess == measured)
			}
		}
	}
	if grade.Parts == 0 { // The script starts no job, and seeing that is the whole answer.
		grade.add(len(guesses) > 0)
	}
	return grade
}

// Key is an answer that earns full credit.
func (r *Run) Key() Answer {
	var key Answer
	for _, pick := range r.Picks {
		key.Picked = append(key.Picked, pick.Right)
	}
	for i := range r.Points {
		key.Ticked = append(key.Ticked, i)
	}
	switch r.Kind {
	case Count:
		key.Counts = Prediction{}
		for _, blank := range Blanks(trace.WholeScript) {
			key.Counts[blank] = blank.Measured(r.Traces)
		}
	case Plan:
		key.Number = new(r.Number)
	case Fix:
		key.Script = r.code(Solution)[0].Text
	}
	return key
}
