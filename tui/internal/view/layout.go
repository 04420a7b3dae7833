package view

import (
	"strings"

	"stagecraft/tui/internal/theme"
)

// Stack joins blocks with a blank line between them, and leaves out the empty ones.
func Stack(blocks ...[]string) []string {
	var lines []string
	for _, block := range blocks {
		if len(block) > 0 && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

// Titled puts a heading above lines. With no lines there is no heading either.
func Titled(title string, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return append([]string{theme.Heading.Render(Line(title))}, lines...)
}

// Fill cuts or pads lines to exactly height.
func Fill(lines []string, height int) []string {
	out := make([]string, max(height, 0))
	copy(out, lines)
	return out
}

// Widest is the width of the longest line.
func Widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, Width(line))
	}
	return width
}

// Half is the width of each of two columns that Beside sets in width.
func Half(width int) int { return max((width-3)/2, 1) }

// Beside sets two blocks side by side, with a rule between them that takes three columns.
func Beside(left, right []string, leftWidth int) []string {
	height := max(len(left), len(right))
	left, right = Fill(left, height), Fill(right, height)
	bar := theme.Dim.Render(" │ ")
	for i := range left {
		left[i] = Pad(Clip(left[i], leftWidth), leftWidth) + bar + right[i]
	}
	return left
}

// Rule is a horizontal line, with a styled title in it if there is one.
func Rule(title string, width int) string {
	if title == "" {
		return theme.Dim.Render(Repeat("─", width))
	}
	title = Clip(title, width-4)
	return theme.Dim.Render("─ ") + title + theme.Dim.Render(" "+Repeat("─", width-Width(title)-3))
}

// Spread sets left and right at the two ends of a line. Left gives way.
func Spread(left, right string, width int) string {
	if right == "" {
		return Clip(left, width)
	}
	room := width - Width(right)
	return Pad(Clip(left, room-2), room) + right
}

// Table aligns styled cells in columns. Each letter of align is l or r, for one column.
func Table(align string, rows [][]string) []string {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = Pad(cell, widths[i]); align[i] == 'r' {
				cells[i] = PadLeft(cell, widths[i])
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return lines
}

// Header styles the first row of a Table.
func Header(cells ...string) []string { return Paint(theme.Dim, cells) }

// Fold wraps those of lines that are too wide, so that nothing is cut off.
func Fold(lines []string, width int) []string {
	var out []string
	for _, line := range lines {
		out = append(out, Wrap(line, width)...)
	}
	return out
}
