package drill

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/engine/trace"
	"stagecraft/exercises"
)

// misses says in plain text where an answer fell short, one line for each place.
func misses(run *exercises.Run, answer exercises.Answer, grade exercises.Grade) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, strings.Join(strings.Fields(strings.ReplaceAll(fmt.Sprintf(format, args...), "`", "")), " "))
	}
	switch {
	case grade.Credit == 1:
	case run.Kind == exercises.Count:
		return missedCounts(run, answer.Counts)
	case run.Kind == exercises.Plan && answer.Number != nil:
		add("%s Answered %d; it is %d.", run.Task, *answer.Number, run.Number)
	case run.Kind == exercises.Plan:
		add("%s No answer; it is %d.", run.Task, run.Number)
	default:
		for _, target := range grade.Targets {
			if !target.Met {
				add("Goal not met: %s (measured: %s).", target.Text, target.Measured)
			}
		}
		for i, point := range run.Points {
			if !slices.Contains(answer.Ticked, i) {
				add("Not covered: %s", point)
			}
		}
		for i, pick := range run.Picks {
			if picked, right := options(pick, answer.PickedIn(i)), options(pick, pick.Right); picked != right {
				add("%sPicked %s; the answer is %s.", strings.TrimPrefix(pick.Label+". ", ". "), picked, right)
			}
		}
	}
	return lines
}

func options(pick exercises.Pick, places []int) string {
	var texts []string
	for i, option := range pick.Options {
		if slices.Contains(places, i) {
			texts = append(texts, "“"+strings.TrimSuffix(option, ".")+"”")
		}
	}
	if texts == nil {
		return "nothing"
	}
	return strings.Join(texts, " and ")
}

// missedCounts has a line for each statement and AQE setting with a wrong count.
func missedCounts(run *exercises.Run, guesses exercises.Prediction) (lines []string) {
	if len(guesses) == 0 {
		return []string{"No counts were given."}
	}
	statements := run.Steps()
	if guesses.OfTotals() {
		statements = []int{trace.WholeScript}
	}
	for _, line := range statements {
		place := fmt.Sprintf("Line %d", line)
		if line == trace.WholeScript {
			place = "In all"
		}
		blanks := exercises.Blanks(line)
		for side, setting := range []string{"off", "on"} {
			if wrong := wrongCounts(blanks[side*len(blanks)/2:][:len(blanks)/2], guesses, run.Traces); wrong != "" {
				lines = append(lines, fmt.Sprintf("%s, AQE %s: %s.", place, setting, wrong))
			}
		}
	}
	return lines
}

func wrongCounts(blanks []exercises.Blank, guesses exercises.Prediction, runs trace.Pair) string {
	var wrong []string
	for _, blank := range blanks {
		measured := blank.Measured(runs)
		text := fmt.Sprintf("%d %s", measured, blank.Figure)
		if measured == 1 {
			text = strings.TrimSuffix(text, "s")
		}
		switch guess, given := guesses[blank]; {
		case guess == measured:
		case given:
			wrong = append(wrong, fmt.Sprintf("%s, not %d", text, guess))
		default:
			wrong = append(wrong, text+", left blank")
		}
	}
	return strings.Join(wrong, "; ")
}
