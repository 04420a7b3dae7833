package exercises

import "stagecraft/engine/trace"

// A Figure is one of the things that a learner counts.
type Figure string

// The figures that are asked for. Skipped stages are shown, but not asked.
const (
	Jobs   Figure = "jobs"
	Stages Figure = "stages"
	Tasks  Figure = "tasks"
)

// A Blank is one number to predict.
type Blank struct {
	// Line is a statement's first line, or trace.WholeScript.
	Line   int
	AQE    bool
	Figure Figure
}

// Blanks lists the six numbers of one statement, in the order that they are asked.
func Blanks(line int) []Blank {
	var blanks []Blank
	for _, aqe := range []bool{false, true} {
		for _, figure := range []Figure{Jobs, Stages, Tasks} {
			blanks = append(blanks, Blank{line, aqe, figure})
		}
	}
	return blanks
}

// Measured is the number that belongs in the blank.
func (b Blank) Measured(runs trace.Pair) int {
	t := runs.Off
	if b.AQE {
		t = runs.On
	}
	counts := trace.Count(t.At(b.Line).Jobs())
	return map[Figure]int{Jobs: counts.Jobs, Stages: counts.Stages, Tasks: counts.Tasks}[b.Figure]
}

// A Prediction holds the blanks that the learner filled in.
type Prediction map[Blank]int

// Score counts the answers about a statement, or all answers for trace.WholeScript, and the right ones.
func (p Prediction) Score(runs trace.Pair, line int) (right, answered int) {
	for blank, guess := range p {
		if line != trace.WholeScript && blank.Line != line {
			continue
		}
		answered++
		if guess == blank.Measured(runs) {
			right++
		}
	}
	return right, answered
}
