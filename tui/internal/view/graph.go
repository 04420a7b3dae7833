package view

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/engine/trace"
	"stagecraft/tui/internal/theme"
)

// GraphLegend says how to read a StageGraph.
const GraphLegend = "[stage]  ■ task  ─▶ shuffle"

// StageGraph draws a job's stages from left to right, with an arrow for each shuffle:
//
//	[scan ■■■■]─┬▶[join ■]
//	[scan ■]────┘
//
// A graph that is too wide becomes a list.
func StageGraph(job *trace.Job, width int) []string {
	if len(job.Stages) == 0 {
		return nil
	}
	g := graph{stages: map[int]*trace.Stage{}, drawn: map[int]bool{}}
	for _, stage := range job.Stages {
		g.stages[stage.ID] = stage
	}
	lines := g.draw(job.Stages[len(job.Stages)-1])
	if Width(lines[0]) <= width && len(g.drawn) == len(job.Stages) {
		return lines
	}
	lines = nil
	for _, stage := range job.Stages {
		line := stageBox(stage)
		if len(stage.Parents) > 0 {
			line = theme.Dim.Render("─▶") + line
		}
		lines = append(lines, Wrap(line, width)...)
	}
	return lines
}

type graph struct {
	stages map[int]*trace.Stage
	drawn  map[int]bool
}

// draw returns the stage with all that feeds it. The first line is the widest.
func (g graph) draw(stage *trace.Stage) []string {
	if g.drawn[stage.ID] {
		return []string{theme.Dim.Render(fmt.Sprintf("[stage %d again]", stage.ID))}
	}
	g.drawn[stage.ID] = true
	var parents [][]string
	widest := 0
	for _, id := range stage.Parents {
		if parent := g.stages[id]; parent != nil {
			block := g.draw(parent)
			parents, widest = append(parents, block), max(widest, Width(block[0]))
		}
	}
	if len(parents) == 0 {
		return []string{stageBox(stage)}
	}
	var lines []string
	for i, block := range parents {
		last := i == len(parents)-1
		lines = append(lines, block[0]+theme.Dim.Render(Repeat("─", widest-Width(block[0]))+joint(i == 0, last)))
		for _, line := range block[1:] {
			if !last {
				line = Pad(line, widest+1) + theme.Dim.Render("│")
			}
			lines = append(lines, line)
		}
	}
	lines[0] += stageBox(stage)
	return lines
}

func joint(first, last bool) string {
	switch {
	case first && last:
		return "─▶"
	case first:
		return "─┬▶"
	case last:
		return "─┘"
	default:
		return "─┤"
	}
}

func stageBox(stage *trace.Stage) string {
	if stage.Skipped {
		return theme.Dim.Render("[skipped]")
	}
	tasks := Repeat("■", min(stage.Tasks, 6))
	if stage.Tasks == 0 || stage.Tasks > 6 {
		tasks = "■×" + Number(stage.Tasks)
	}
	return "[" + stageName(stage) + " " + theme.Accent.Render(tasks) + "]"
}

// stageWords pairs a part of an operator's name with a word for its stage, the most telling first.
var stageWords = [][2]string{
	{"schema", "schema"}, {"footer", "schema"}, {"Join", "join"}, {"Cartesian", "join"}, {"InMemory", "cache"}, {"Scan", "scan"},
	{"Range", "range"}, {"Window", "window"}, {"Aggregate", "agg"}, {"Sort", "sort"}, {"Limit", "limit"}, {"Exchange", "reduce"},
}

func stageName(stage *trace.Stage) string {
	if stage.OutputBytes > 0 {
		return "write"
	}
	for _, pair := range stageWords {
		if slices.ContainsFunc(stage.Operators, func(op string) bool { return strings.Contains(op, pair[0]) }) {
			return pair[1]
		}
	}
	if len(stage.Operators) == 0 {
		return fmt.Sprintf("stage %d", stage.ID)
	}
	return Clip(Line(stage.Operators[0]), 14)
}

// JobGraphs draws each job under its number.
func JobGraphs(jobs []*trace.Job, width int) []string {
	var lines []string
	for _, job := range jobs {
		label := theme.Dim.Render(Pad(fmt.Sprintf("job %d ", job.ID), len(fmt.Sprintf("job %d ", jobs[len(jobs)-1].ID))))
		lines = append(lines, Label(label, StageGraph(job, width-Width(label)))...)
	}
	return lines
}
