package view

import (
	"fmt"
	"slices"

	"stagecraft/tui/internal/theme"
)

const chartHeight = 5

// Partitions draws the sizes of a shuffle's partitions, and below them those of the tasks that read it, to one scale.
func Partitions(before, after []int64, width int) []string {
	most := slices.Max(slices.Concat(before, after, []int64{1}))
	return Stack(chart("Before", "partition", before, most, width), chart("After", "task", after, most, width))
}

func chart(name, noun string, sizes []int64, most int64, width int) []string {
	const axis = 9
	room := max(width-axis, 1)
	perBar := max((len(sizes)+room-1)/room, 1)
	barWidth := min(room/max(len(sizes), 1), 8)
	rows := make([]string, chartHeight)
	for chunk := range slices.Chunk(sizes, perBar) {
		for i := range rows {
			cell := barCell(slices.Max(chunk), most, chartHeight-1-i)
			rows[i] += Pad(Repeat(cell, max(barWidth-1, 1)), barWidth)
		}
	}
	labels := Fill([]string{Bytes(most)}, chartHeight)
	labels[chartHeight-1] = "0"
	for i := range rows {
		rows[i] = theme.Dim.Render(PadLeft(labels[i], axis-2)+" │") + theme.Accent.Render(rows[i])
	}
	title := theme.Heading.Render(name) + "  " + Count(len(sizes), noun)
	if empty := len(slices.DeleteFunc(slices.Clone(sizes), func(size int64) bool { return size > 0 })); empty > 0 {
		title += fmt.Sprintf(", %s empty", Number(empty))
	}
	title += ", the largest " + Bytes(slices.Max(append([]int64{0}, sizes...)))
	if perBar > 1 {
		title += theme.Dim.Render(fmt.Sprintf("  (%d to a bar)", perBar))
	}
	return append(Wrap(title, width), rows...)
}

// barCell is the part of a bar that falls in one row, counted from the bottom. Anything above zero shows.
func barCell(size, most int64, row int) string {
	eighths := max(int(float64(size)/float64(most)*chartHeight*8), int(min(size, 1)))
	return string([]rune(" ▁▂▃▄▅▆▇█")[max(min(eighths-row*8, 8), 0)])
}
