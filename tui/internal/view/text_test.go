package view_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/cockroachdb/datadriven"
	"pgregory.net/rapid"

	"stagecraft/tui/internal/view"
)

func TestSafeSpellsOutControlCharacters(t *testing.T) {
	got := view.Safe("a\x1b[2J\u009b\u202e\x00\r\n\tb\r")
	if want := `a\x1b[2J\x9b\u202e\x00` + "\n\tb" + `\x0d`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := rapid.StringOfN(rapid.RuneFrom([]rune("ab1, 日é")), 0, 80, -1).Draw(t, "text")
		width, line := rapid.IntRange(2, 30).Draw(t, "width"), plain
		if rapid.Bool().Draw(t, "styled") {
			line = "\x1b[1m" + plain + "\x1b[0m"
		}
		lines := view.Wrap(line, width)
		for _, piece := range lines {
			if view.Width(piece) > width {
				t.Fatalf("%q is wider than %d", piece, width)
			}
		}
		if got := strings.ReplaceAll(ansi.Strip(strings.Join(lines, "")), " ", ""); got != strings.ReplaceAll(plain, " ", "") {
			t.Fatalf("got %q", lines)
		}
	})
}

func TestMarkdown(t *testing.T) {
	datadriven.RunTest(t, "testdata/markdown", func(_ *testing.T, d *datadriven.TestData) string {
		text := strings.ReplaceAll(d.Input, "¶", "")
		if d.Cmd == "literal" {
			text = view.Literal(text)
		}
		return strings.Join(view.Indent("|", view.Markdown(text, 40)), "\n")
	})
}
