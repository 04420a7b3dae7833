package re

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dlclark/regexp2"

	"stagecraft/engine/internal/python"
)

// A match is an re.Match.
type match struct {
	text  []rune
	spans [][2]int // of each group, or -1 for one that took no part
	names []string
}

var matchClass = python.NewClass("re.Match")

func (*match) Class() *python.Class { return matchClass }

func newMatch(prog *program, text []rune, found *regexp2.Match) *match {
	m := &match{text: text, names: prog.names}
	for _, group := range found.Groups() {
		span := [2]int{-1, -1}
		if len(group.Captures) > 0 {
			span = [2]int{group.Index, group.Index + group.Length}
		}
		m.spans = append(m.spans, span)
	}
	return m
}

func groupNumber(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i + 1
	}
	panic(python.IndexError.Errorf("no such group"))
}

func (m *match) span(group value) [2]int {
	if name, ok := group.(python.Str); ok {
		return m.spans[groupNumber(m.names, string(name))]
	}
	if i := python.ToInt(group); i >= 0 && i < len(m.spans) {
		return m.spans[i]
	}
	panic(python.IndexError.Errorf("no such group"))
}

func (m *match) group(group, otherwise value) value {
	if span := m.span(group); span[0] >= 0 {
		return python.Str(m.text[span[0]:span[1]])
	}
	return otherwise
}

func (m *match) whole() value { return m.group(python.Int(0), python.None) }

func (m *match) groups(otherwise value) python.Tuple {
	groups := make(python.Tuple, len(m.spans)-1)
	for i := range groups {
		groups[i] = m.group(python.Int(i+1), otherwise)
	}
	return groups
}

var escapePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(g<\w+>|\d\d?|[ntr\\])`) })

// expand fills in the group references of a replacement.
func (m *match) expand(t *thread, template string) string {
	return escapePattern().ReplaceAllStringFunc(template, func(escape string) string {
		if i := strings.Index(`ntr\`, escape[1:]); i >= 0 {
			return "\n\t\r\\"[i : i+1]
		}
		name := strings.TrimSuffix(strings.TrimPrefix(escape[1:], "g<"), ">")
		var group value = python.Str(name)
		if n, err := strconv.Atoi(name); err == nil {
			group = python.Int(n)
		}
		text := python.ToStr(m.group(group, python.Str("")))
		t.Step(len(text))
		return text
	})
}

func init() {
	c := matchClass
	python.Method(c, "group|__getitem__(*groups)", func(_ *thread, m *match, a args) value {
		groups := python.ListOf(a.Rest(0), func(group value) value { return m.group(group, python.None) }).Items
		switch len(groups) {
		case 0:
			return m.whole()
		case 1:
			return groups[0]
		}
		return python.Tuple(groups)
	})
	python.Method(c, "groups(default=None)", func(_ *thread, m *match, a args) value { return m.groups(a[0]) })
	python.Method(c, "groupdict(default=None)", func(t *thread, m *match, a args) value {
		named := python.NewDict()
		for _, name := range m.names {
			if name != "" {
				named.Set(t, python.Str(name), m.group(python.Str(name), a[0]))
			}
		}
		return named
	})
	python.Method(c, "start(group=0)", func(_ *thread, m *match, a args) value { return python.Int(m.span(a[0])[0]) })
	python.Method(c, "end(group=0)", func(_ *thread, m *match, a args) value { return python.Int(m.span(a[0])[1]) })
	python.Method(c, "span(group=0)", func(_ *thread, m *match, a args) value {
		return python.Tuple{python.Int(m.span(a[0])[0]), python.Int(m.span(a[0])[1])}
	})
	python.Method(c, "__repr__()", func(t *thread, m *match, _ args) value {
		return python.Str(fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.spans[0][0], m.spans[0][1], t.Repr(m.whole())))
	})
	c.Lacks("expand string re pos endpos lastindex lastgroup")
}
