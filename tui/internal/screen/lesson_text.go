package screen

import (
	"context"

	"stagecraft/engine/trace"
	"stagecraft/lessons"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/view"
)

// LessonText runs a lesson's blocks, all but the large ones, and prints it whole with their results.
func LessonText(ctx context.Context, lesson *lessons.Lesson, width int) []string {
	blocks := [][]string{lessonHead(lesson, width)}
	var runs trace.Pair
	for _, section := range lesson.Sections {
		blocks = append(blocks, sectionHeading(section.Title, width))
		for _, part := range section.Parts {
			if part.Live == nil {
				blocks = append(blocks, view.Markdown(part.Fill(runs), width))
				continue
			}
			result := []string{"This large block runs only on the lesson's screen."}
			if part.Live.Mode != lessons.Large {
				runs = part.Live.Run(ctx, nil)
				result = glance{block: part.Live, runs: part.Live.Shown(runs), width: width - boxMargin, whole: true}.lines()
			}
			blocks = append(blocks, box{block: part.Live, result: result}.lines(width))
		}
	}
	return view.Stack(blocks...)
}

func lessonHead(lesson *lessons.Lesson, width int) []string {
	title := view.Paint(theme.Heading, view.Text(lesson.Title, width))
	return append(title, view.Paint(theme.Dim, view.Prose(lesson.Summary, width))...)
}

func sectionHeading(title string, width int) []string {
	if title == "" {
		return nil
	}
	lines := view.Paint(theme.Heading, view.Markdown(title, width))
	return append(lines, theme.Dim.Render(view.Repeat("─", view.Width(lines[0]))))
}

// boxMargin is the width of a box's left edge.
const boxMargin = 2

// A box frames a live block: its script, and below that its result.
type box struct {
	block  *lessons.Block
	result []string
}

func (b box) lines(width int) []string {
	edge := func(corner string) []string { return []string{theme.Dim.Render(corner + view.Repeat("─", width-1))} }
	side := theme.Dim.Render("│ ")
	code := view.Highlight(b.block.Script.Name, b.block.Script.Source).Lines(width - boxMargin)
	lines := append(edge("┌"), view.Indent(side, code)...)
	lines = append(append(lines, edge("├")...), view.Indent(side, b.result)...)
	return append(lines, edge("└")...)
}
