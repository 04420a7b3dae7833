package content

import "regexp"

var (
	leadingPlaceholder = regexp.MustCompile(`(?m)^((?:[-*>] |\d+\. | )*\{\{[\w.]*\}\})([.)](?: |$))`)
	anyPlaceholder     = regexp.MustCompile(`\{\{ *\w[^{}]*\}\}|\{\{? *(?:off|on)\.[\w. ]*\}?`)
)

// KeepFromList escapes the full stop after a placeholder that starts a line of prose.
// Once that is a number, Markdown would take the "1." for the start of a list.
func KeepFromList(prose string) string { return leadingPlaceholder.ReplaceAllString(prose, `$1\$2`) }

// A Placeholder is what an author seems to have meant as one, even with a brace too few.
type Placeholder struct {
	Text string
	Line int
}

// Placeholders lists those in the block.
func (b Block) Placeholders() (found []Placeholder) {
	for _, at := range anyPlaceholder.FindAllStringIndex(b.Text, -1) {
		found = append(found, Placeholder{b.Text[at[0]:at[1]], b.LineAt(at[0])})
	}
	return found
}
