package view

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"stagecraft/engine/trace"
	"stagecraft/tui/internal/theme"
)

// Scans draws each scan's files and row groups, read or skipped, and says why each was skipped.
func Scans(scans []*trace.Scan, width int) []string { return ScansInBrief(scans, math.MaxInt, width) }

// ScansInBrief is Scans with at most that many reasons for each scan.
func ScansInBrief(scans []*trace.Scan, reasons, width int) []string {
	var blocks [][]string
	for _, scan := range scans {
		blocks = append(blocks, scanPicture(scan, reasons, width))
	}
	return Stack(blocks...)
}

func scanPicture(scan *trace.Scan, mostReasons, width int) []string {
	lines := Wrap(theme.Strong.Render(Line(scan.Path))+"  "+scanSummary(scan), width)
	var columns []string
	for _, name := range scan.Columns {
		columns = append(columns, block(true)+Line(name))
	}
	for _, name := range scan.SkippedColumns {
		columns = append(columns, block(false)+theme.Dim.Render(Line(name)))
	}
	if len(scan.SkippedColumns) > 0 && scan.Format != "parquet" {
		columns = append(columns, theme.Dim.Render("(read, but not parsed)"))
	}
	if len(columns) > 0 {
		lines = append(lines, Hang(theme.Dim.Render("  columns  "), strings.Join(columns, "  "), width)...)
	}
	names, widest := make([]string, len(scan.Files)), 0
	for i, file := range scan.Files {
		_, name, inside := strings.Cut(file.Path, strings.TrimSuffix(scan.Path, "/")+"/")
		if !inside {
			name = file.Path
		}
		names[i] = Clip(Line(name), width/2)
		widest = max(widest, Width(names[i]))
	}
	var reasons []string
	for i, file := range scan.Files {
		label := "  " + Pad(names[i], widest) + " " + theme.Dim.Render(PadLeft(Bytes(file.Bytes), 8)) + "  "
		lines = append(lines, Hang(label, fileBlocks(file), width)...)
		reasons = append(reasons, file.Skipped)
		for _, group := range file.RowGroups {
			reasons = append(reasons, group.Skipped)
		}
	}
	lines = append(lines, "  "+block(true)+theme.Dim.Render(" read   ")+block(false)+theme.Dim.Render(" skipped"))
	return append(lines, skipReasons(reasons, mostReasons, width)...)
}

// partitionFolder matches a folder such as dt=2026-01-01.
var partitionFolder = regexp.MustCompile(`\w+=[^\s,]+`)

// skipReasons gives each reason once, and one for all those that differ only in the folder that they name.
func skipReasons(reasons []string, most, width int) (lines []string) {
	var kinds []string
	alike := map[string][]string{}
	for _, reason := range reasons {
		kind := partitionFolder.ReplaceAllString(reason, "")
		if reason == "" || slices.Contains(alike[kind], reason) {
			continue
		}
		if alike[kind] = append(alike[kind], reason); len(alike[kind]) == 1 {
			kinds = append(kinds, kind)
		}
	}
	for _, kind := range kinds[:min(len(kinds), most)] {
		text := alike[kind][0]
		if others := len(alike[kind]) - 1; others > 0 {
			text += "; likewise " + Number(others) + " more"
		}
		lines = append(lines, Label("  "+block(false)+" ", Prose(text, width-4))...)
	}
	if len(kinds) > most {
		lines = append(lines, theme.Dim.Render("    and "+Count(len(kinds)-most, "more reason")))
	}
	return lines
}

func block(read bool) string {
	if read {
		return theme.Accent.Render("■")
	}
	return theme.Dim.Render("□")
}

// fileBlocks is a block for each row group, or one for a file that has none or was never opened.
func fileBlocks(file trace.ScanFile) string {
	if len(file.RowGroups) == 0 {
		return block(file.Skipped == "")
	}
	var blocks strings.Builder
	for _, group := range file.RowGroups {
		blocks.WriteString(block(file.Skipped == "" && group.Skipped == ""))
	}
	return blocks.String()
}

func scanSummary(scan *trace.Scan) string {
	var files, groups, groupsRead int
	for _, file := range scan.Files {
		if file.Skipped != "" {
			continue
		}
		files, groups = files+1, groups+len(file.RowGroups)
		for _, group := range file.RowGroups {
			if group.Skipped == "" {
				groupsRead++
			}
		}
	}
	summary := fmt.Sprintf("read %d of %s", files, Count(len(scan.Files), Line(scan.Format)+" file"))
	if groups > 0 {
		summary += fmt.Sprintf(", and %d of %s in them", groupsRead, Count(groups, "row group"))
	}
	return summary
}
