package exercises

import (
	"io/fs"
	"maps"
	"slices"

	"stagecraft/engine/trace"
)

// A Mistake is a common wrong belief that would lead to the counts that a learner gave.
type Mistake struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Lesson is the ID of the lesson that corrects it, or "" if the pack has none.
	Lesson string `json:"lesson,omitempty"`
	// Line is the first statement on which it showed, or trace.WholeScript.
	Line int `json:"line,omitempty"`
}

// diagnose names each belief that gives exactly the wrong counts of some line.
func (r *Run) diagnose(guesses Prediction, lines []int) []Mistake {
	var found []Mistake
	for _, line := range lines {
		for _, aqe := range []bool{false, true} {
			mistake, ok := explain(guesses, r.Traces, line, aqe)
			if !ok || slices.ContainsFunc(found, func(m Mistake) bool { return m.ID == mistake.ID }) {
				continue
			}
			if mistake.Line = line; !r.hasLesson(mistake.Lesson) {
				mistake.Lesson = r.Lesson
			}
			found = append(found, mistake)
		}
	}
	return found
}

func (e *Exercise) hasLesson(id string) bool {
	_, err := fs.Stat(e.pack, "lessons/"+id+".md")
	return err == nil
}

func explain(guesses Prediction, runs trace.Pair, line int, aqe bool) (Mistake, bool) {
	t := side(runs, aqe)
	guess, truth := guesses.at(line, aqe), tallyOf(t.At(line).Jobs())
	if agrees(guess, truth) {
		return Mistake{}, false
	}
	if aqe {
		if mistake, ok := aboutAQE(guesses.at(line, false), guess, runs, line); ok {
			return mistake, true
		}
	}
	for _, b := range beliefs {
		expected := b.over(t, line)
		maps.DeleteFunc(expected, func(f Figure, _ int) bool { _, given := guess[f]; return !given })
		if agrees(expected, guess) && !agrees(expected, truth) {
			return b.Mistake, true
		}
	}
	return Mistake{}, false
}

// agrees says that each figure of part is the same in whole.
func agrees(part, whole tally) bool {
	for figure, n := range part {
		if whole[figure] != n {
			return false
		}
	}
	return true
}

// aboutAQE finds the beliefs that show in how the two guesses differ from each other.
func aboutAQE(off, on tally, runs trace.Pair, line int) (Mistake, bool) {
	jobs := runs.On.At(line).Jobs()
	_, given := on[Jobs]
	switch {
	case len(jobs) == 0:
		return Mistake{}, false
	case !slices.ContainsFunc(jobs, func(j *trace.Job) bool { return j.SQL || isRead(j) }):
		return aqeOnRDDs, len(off) == len(on) && !maps.Equal(off, on)
	default:
		return aqeFewerJobs, given && on[Jobs] < off[Jobs] && len(jobs) >= len(runs.Off.At(line).Jobs()) && on[Jobs] < len(jobs)
	}
}

// over adds up what the belief expects of each statement. It keeps only the figures that it has a view on.
func (b belief) over(t *trace.Trace, line int) tally {
	total := tallyOf(nil)
	for _, step := range t.At(line).Steps {
		expected := b.expects(statement{t, step.Line, step.Jobs})
		if expected == nil {
			expected = tallyOf(step.Jobs)
		}
		for figure := range total {
			if n, ok := expected[figure]; ok {
				total[figure] += n
			} else {
				delete(total, figure)
			}
		}
	}
	return total
}
