package exercises

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/content"
	"stagecraft/engine/trace"
)

// QuestionMarkdown is the question as a worksheet prints it. It has no title and no headings.
func (r *Run) QuestionMarkdown() string {
	parts := []string{r.Prompt()}
	if r.Kind == Plan {
		return paragraphs(r.Prompt(), fenced("text", r.Plan.String()), r.Task)
	}
	for i, script := range r.Scripts {
		if r.Kind == Compare {
			parts = append(parts, "Version "+Letter(i)+":")
		}
		parts = append(parts, fenced("python", script.Source))
	}
	var givens []string
	for _, given := range r.Givens() {
		givens = append(givens, fmt.Sprintf("- **%s.** %s", given.Label, strings.Join(given.Lines, " ")))
	}
	parts = append(parts, strings.Join(givens, "\n"), r.Task)
	for _, target := range r.Targets {
		parts = append(parts, fmt.Sprintf("- %s (now %s)", target.Text, target.Measured))
	}
	for _, pick := range r.Picks {
		if parts = append(parts, pick.Label); len(pick.Right) > 1 {
			parts = append(parts, "Tick all that are true.")
		}
		parts = append(parts, "- [ ] "+strings.Join(pick.Options, "\n- [ ] "))
	}
	if r.Kind == Count {
		parts = append(parts, r.countsTable(func(Blank) string { return "" }))
	}
	return paragraphs(parts...)
}

// KeyMarkdown is the answer with its explanation. It has no title and no headings.
func (r *Run) KeyMarkdown() string {
	parts := []string{r.measuredMarkdown()}
	for _, title := range []string{Explanation, Solution, InterviewAnswer, KeyPoints} {
		if text := r.Section(title); text != "" {
			parts = append(parts, "**"+title+"**", text)
		}
	}
	return paragraphs(parts...)
}

// measuredMarkdown is the bare answer. A Fix and an Explain have theirs in sections.
func (r *Run) measuredMarkdown() string {
	switch r.Kind {
	case Count:
		return r.countsTable(func(b Blank) string { return fmt.Sprint(b.Measured(r.Traces)) })
	case Plan:
		return fmt.Sprintf("**Answer:** %d", r.Number)
	}
	var parts []string
	for _, pick := range r.Picks {
		for _, right := range pick.Right {
			parts = append(parts, fmt.Sprintf("**%s:** %s", strings.TrimSuffix("Answer, "+pick.Label, ", "), pick.Options[right]))
		}
		for i, measured := range pick.Measured {
			if measured != "" {
				parts = append(parts, fmt.Sprintf("- %s, %s", pick.Options[i], measured))
			}
		}
	}
	return paragraphs(parts...)
}

func (r *Run) countsTable(cell func(Blank) string) string {
	rows := []string{"| line | AQE off: jobs | stages | tasks | AQE on: jobs | stages | tasks |", "|" + strings.Repeat(" --: |", 7)}
	for _, line := range append(r.Steps(), trace.WholeScript) {
		cells := []string{fmt.Sprint(line)}
		if line == trace.WholeScript {
			cells[0] = "all"
		}
		for _, blank := range Blanks(line) {
			cells = append(cells, cell(blank))
		}
		rows = append(rows, "| "+strings.Join(cells, " | ")+" |")
	}
	return strings.Join(rows, "\n")
}

func fenced(language, text string) string {
	return content.Block{Fenced: true, Info: language, Text: text}.Markdown()
}

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}
