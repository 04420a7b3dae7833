package stdlib

import (
	"strings"

	"stagecraft/engine/internal/python"
)

func textwrapModule(m *python.Module) {
	m.Func("dedent(text)", func(t *thread, a args) value {
		t.Alloc(len(a.Str(0)))
		return python.Str(dedent(a.Str(0)))
	})
}

func dedent(text string) string {
	lines := strings.Split(text, "\n")
	margin, first := "", true
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		switch {
		case content == "":
			lines[i] = ""
		case first:
			margin, first = line[:len(line)-len(content)], false
		default:
			for !strings.HasPrefix(line, margin) {
				margin = margin[:len(margin)-1]
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return strings.Join(lines, "\n")
}
