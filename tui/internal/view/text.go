// Package view holds pure renderers: data and a width in, lines of text out.
//
// A renderer returns []string, one styled line each and none wider than asked.
// Text that a user, a script or a pack wrote goes through Safe, or through
// Text, Code or Markdown, which call it.
package view

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// ProseWidth is the longest line that still reads well.
const ProseWidth = 100

// Safe spells out control characters, so that text cannot steer the terminal.
// Newlines and tabs stay.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\t':
			safe.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&safe, `\x%02x`, r)
		case unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Line is Safe for text that must stay on one line.
func Line(text string) string {
	return strings.NewReplacer("\n", `\n`, "\t", " ").Replace(Safe(text))
}

var styleCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// OnlyStyles is Line for a line that is already styled: it lets colours through, and nothing else.
func OnlyStyles(line string) string {
	var out strings.Builder
	at := 0
	for _, code := range styleCode.FindAllStringIndex(line, -1) {
		out.WriteString(Safe(line[at:code[0]]) + line[code[0]:code[1]])
		at = code[1]
	}
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(out.String() + Safe(line[at:]))
}

// Text makes plain text safe and wraps it.
func Text(text string, width int) []string {
	var lines []string
	for line := range strings.SplitSeq(untab(Safe(strings.TrimSuffix(text, "\n"))), "\n") {
		lines = append(lines, Wrap(line, width)...)
	}
	return lines
}

func untab(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

// Prose is Text, no wider than reads well.
func Prose(text string, width int) []string { return Text(text, min(width, ProseWidth)) }

// Wrap breaks one styled line after spaces and commas, or else after brackets and dots, or anywhere if it must.
func Wrap(line string, width int) []string {
	width = max(width, 2)
	if Width(line) <= width {
		return []string{line}
	}
	plain := ansi.Strip(line)
	var lines []string
	for rest, column := plain, 0; rest != ""; {
		piece := rest[:breakAt(rest, width)]
		shown := strings.TrimRight(piece, " ")
		if len(plain) != len(line) {
			shown = ansi.Cut(line, column, column+Width(shown))
		}
		lines = append(lines, shown)
		rest, column = rest[len(piece):], column+Width(piece)
	}
	return lines
}

// breakAt returns how many bytes of text belong on a line, the spaces after them included.
func breakAt(text string, width int) int {
	at, used, best, fair := 0, 0, 0, 0
	for at < len(text) {
		cluster, _, cells, _ := uniseg.FirstGraphemeClusterInString(text[at:], -1)
		if used += cells; used > width && cluster != " " && at > 0 {
			return cmp.Or(best, fair, at)
		}
		at += len(cluster)
		inNumber := at < len(text) && unicode.IsDigit(rune(text[at]))
		beforeUnit := at < len(text) && strings.HasPrefix(text[at+1:], "iB") // 4 MiB stays together.
		if used > width/3 && (cluster == " " && !beforeUnit || cluster == "," && !inNumber) {
			best = at
		}
		if used > width/4 && strings.Contains("([<./ ", cluster) {
			fair = at
		}
	}
	return at
}

// Hang wraps a styled line after a label, and indents the later lines to match.
func Hang(label, line string, width int) []string {
	return Label(label, Wrap(line, width-Width(label)))
}

// Label puts label before the first line, and as many spaces before the others.
func Label(label string, lines []string) []string {
	out := Indent(strings.Repeat(" ", Width(label)), lines)
	if len(out) > 0 {
		out[0] = label + lines[0]
	}
	return out
}

// Indent puts prefix before each line.
func Indent(prefix string, lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = prefix + line
	}
	return out
}

// Paint styles each line.
func Paint(style lipgloss.Style, lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = style.Render(line)
	}
	return out
}

// Width is the number of terminal columns that a styled line takes.
func Width(line string) int { return ansi.StringWidth(line) }

// Clip shortens a styled line to width, and ends it with an ellipsis if that cut it.
func Clip(line string, width int) string { return ansi.Truncate(line, max(width, 0), "…") }

// Pad fills a styled line with spaces up to width.
func Pad(line string, width int) string { return line + Repeat(" ", width-Width(line)) }

// PadLeft aligns a styled line to the right.
func PadLeft(line string, width int) string { return Repeat(" ", width-Width(line)) + line }

// Repeat is strings.Repeat for a count that a narrow terminal may have made negative.
func Repeat(text string, count int) string { return strings.Repeat(text, max(count, 0)) }

// Verbatim is Text for output whose columns matter, such as a table: it breaks only at the edge.
func Verbatim(text string, width int) []string {
	return strings.Split(ansi.Hardwrap(untab(Safe(strings.TrimSuffix(text, "\n"))), max(width, 2), true), "\n")
}
