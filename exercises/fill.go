package exercises

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"stagecraft/engine/trace"
)

var (
	anyPlaceholder = regexp.MustCompile(`\{\{(?:off|on)\.[^{}]*\}\}`)
	placeholder    = regexp.MustCompile(`^\{\{(off|on)(?:\.line(\d+))?(?:\.job(\d+))?(?:\.stage(\d+))?\.(\w+)(?:\s+([^{}]+))?\}\}$`)
)

// Fill replaces each placeholder in text with a figure of the runs.
//
// A placeholder names the AQE setting, may narrow it to a statement, a job of
// that and a stage of that, each counted from 1, and ends with a figure. A noun
// after it is made to agree with the figure.
//
//	{{off.jobs}}                       4
//	{{on.line2.tasks task}}            5 tasks
//	{{off.line2.job1.stage2.tasks}}    1
//	{{off.line5.rounds}}               1, 4, 20, 75 and 8
//
// The figures are jobs, stages, skipped, tasks, files (written), read and
// shuffled (rows), and rounds: the tasks of each job's last stage.
func Fill(text string, runs trace.Pair) (string, error) {
	var first error
	filled := anyPlaceholder.ReplaceAllStringFunc(text, func(found string) string {
		value, err := evaluate(found, runs)
		if err != nil {
			first = cmp.Or(first, fmt.Errorf("correct %s: %w", found, err))
		}
		return value
	})
	return filled, first
}

// A scope is the part of a run that a placeholder speaks of.
type scope struct {
	steps []*trace.Step
	jobs  []*trace.Job
}

var figures = map[string]func(scope) []int64{
	"jobs":     counted(func(c trace.Counts) int { return c.Jobs }),
	"stages":   counted(func(c trace.Counts) int { return c.Stages }),
	"skipped":  counted(func(c trace.Counts) int { return c.Skipped }),
	"tasks":    counted(func(c trace.Counts) int { return c.Tasks }),
	"read":     summed(func(s *trace.Stage) int64 { return s.InputRecords }),
	"shuffled": summed(func(s *trace.Stage) int64 { return s.ShuffleRecords }),
	"files": func(s scope) []int64 {
		files := 0
		for _, step := range s.steps {
			files += len(step.Written)
		}
		return []int64{int64(files)}
	},
	"rounds": func(s scope) (tasks []int64) {
		for _, job := range s.jobs {
			if last := len(job.Stages) - 1; last >= 0 {
				tasks = append(tasks, int64(job.Stages[last].Tasks))
			}
		}
		return tasks
	},
}

func counted(pick func(trace.Counts) int) func(scope) []int64 {
	return func(s scope) []int64 { return []int64{int64(pick(trace.Count(s.jobs)))} }
}

func summed(pick func(*trace.Stage) int64) func(scope) []int64 {
	return func(s scope) []int64 {
		var sum int64
		for _, job := range s.jobs {
			for _, stage := range job.Stages {
				sum += pick(stage)
			}
		}
		return []int64{sum}
	}
}

func evaluate(found string, runs trace.Pair) (string, error) {
	part := placeholder.FindStringSubmatch(found)
	if part == nil || figures[part[5]] == nil {
		return "", fmt.Errorf("write it as {{off.line2.job1.tasks}}, ending in one of %v", slices.Sorted(maps.Keys(figures)))
	}
	t := runs.Off
	if part[1] == "on" {
		t = runs.On
	}
	if t == nil {
		return "", fmt.Errorf("there is no run with AQE %s", part[1])
	}
	s, err := narrow(t, part[2], part[3], part[4])
	if err != nil {
		return "", err
	}
	var words []string
	var total int64
	for _, value := range figures[part[5]](s) {
		words, total = append(words, humanize.Comma(value)), total+value
	}
	text := english.WordSeries(words, "and")
	if noun := strings.TrimSpace(part[6]); noun != "" {
		text += " " + english.PluralWord(int(total), noun, "")
	}
	return text, nil
}

func narrow(t *trace.Trace, line, job, stage string) (s scope, err error) {
	if n, _ := strconv.Atoi(line); line != "" {
		if t = t.At(n); len(t.Steps) == 0 {
			return s, fmt.Errorf("no statement starts on line %s", line)
		}
	}
	s = scope{t.Steps, t.Jobs()}
	if s.jobs, err = nth(s.jobs, job, "job"); err != nil || stage == "" {
		return s, err
	}
	if len(s.jobs) != 1 {
		return s, fmt.Errorf("say which job holds stage %s", stage)
	}
	stages, err := nth(s.jobs[0].Stages, stage, "stage")
	s.jobs = []*trace.Job{{Stages: stages}}
	return s, err
}

// nth keeps the item with that number, or all of them if none is given.
func nth[T any](items []T, number, noun string) ([]T, error) {
	n, _ := strconv.Atoi(number)
	switch {
	case number == "":
		return items, nil
	case n < 1 || n > len(items):
		return nil, fmt.Errorf("that part of the run has %s", english.Plural(len(items), noun, ""))
	default:
		return items[n-1 : n], nil
	}
}
