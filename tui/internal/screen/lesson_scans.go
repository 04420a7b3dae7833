package screen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"stagecraft/engine/trace"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/view"
)

// scans sets the marks in each query's plan beside what the query really read.
func (g glance) scans() []string {
	queries := queriesAt(g.runs, trace.WholeScript, func(q *trace.Query) bool { return len(q.Scans) > 0 })
	var blocks [][]string
	for _, q := range queries {
		lines := slices.Concat(view.ScansInBrief(q.Scans, glanceReasons, g.width), g.filters(q), g.input(q))
		if len(queries) > 1 {
			lines = view.Titled(fmt.Sprintf("Line %d", q.Line), lines)
		}
		blocks = append(blocks, lines)
	}
	return view.Stack(blocks...)
}

var (
	scanFilters  = regexp.MustCompile(`PartitionFilters: (.*), PushedFilters: (.*), ReadSchema`)
	expressionID = regexp.MustCompile(`#\d+L?`)
)

func (g glance) filters(q *trace.Query) []string {
	var seen, lines []string
	for _, line := range cmp.Or(q.Initial, q.Final).Lines() {
		lists := scanFilters.FindStringSubmatch(expressionID.ReplaceAllString(line.Text, ""))
		if lists == nil || slices.Contains(seen, lists[0]) {
			continue
		}
		seen = append(seen, lists[0])
		for i, name := range []string{"PartitionFilters", "PushedFilters"} {
			if list := lists[i+1]; list != "[]" {
				lines = append(lines, view.Hang(theme.Strong.Render(name)+" ", view.Line(list), g.width)...)
			}
		}
	}
	return lines
}

// input is what the query's tasks read. A query that was only explained has none.
func (g glance) input(q *trace.Query) []string {
	var sum trace.Metrics
	for _, t := range g.runs.Traces() {
		for _, job := range t.Jobs() {
			for _, stage := range job.Stages {
				if job.Query == q.ID && slices.Contains(t.Queries, q) {
					sum.Add(stage.Metrics)
				}
			}
		}
	}
	if sum.InputBytes == 0 {
		return nil
	}
	return []string{theme.Strong.Render("Input") + " " + view.Count(sum.InputRecords, "row") + ", " + view.Bytes(sum.InputBytes)}
}
