package re

import (
	"strings"

	"stagecraft/engine/internal/python"
)

// operations are both methods of a pattern and functions of the module.
var operations = map[string]func(*thread, pattern, args) value{
	"search(string":             first("search"),
	"match(string":              first("match"),
	"fullmatch(string":          first("fullmatch"),
	"findall(string":            findAll,
	"finditer(string":           findIter,
	"split(string, maxsplit=0":  split,
	"sub(repl, string, count=0": substitute,
}

// Module fills in the re module.
func Module(m *python.Module) {
	m.Add(patternClass, matchClass, errorClass)
	for names, flag := range map[string]python.Int{"I IGNORECASE": ignoreCase, "M MULTILINE": multiline, "S DOTALL": dotAll, "X VERBOSE": verbose, "U UNICODE": 32} {
		for name := range strings.FieldsSeq(names) {
			m.Set(name, flag)
		}
	}
	m.Func("compile(pattern, flags=0)", func(t *thread, a args) value {
		p := toPattern(a[0], a.Int(1))
		p.program(t, anchoring{})
		return p
	})
	for signature, run := range operations {
		m.Func(strings.Replace(signature, "(", "(pattern, ", 1)+", flags=0)", func(t *thread, a args) value {
			return run(t, toPattern(a[0], a.Int(len(a)-1)), a[1:])
		})
	}
	m.Func("escape(pattern)", func(t *thread, a args) value {
		text := t.NewText()
		for _, r := range a.Str(0) {
			if strings.ContainsRune("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", r) {
				text.Add(`\`)
			}
			text.Add(string(r))
		}
		return python.Str(text.String())
	})
}

func init() {
	for signature, run := range operations {
		python.Method(patternClass, signature+")", run)
	}
	python.Getter(patternClass, "pattern", func(_ *thread, p pattern) value { return python.Str(p.source) })
	patternClass.Lacks("subn flags groups groupindex")
}

func toPattern(v value, flags int) pattern {
	if p, ok := v.(pattern); ok {
		return p
	}
	return pattern{python.ToStr(v), flags}
}

func first(how string) func(*thread, pattern, args) value {
	return func(t *thread, p pattern, a args) value {
		for m := range p.matches(t, how, a[0], 1) {
			return m
		}
		return python.None
	}
}

func findIter(t *thread, p pattern, a args) value {
	var found python.Tuple
	for m := range p.matches(t, "search", a[0], 0) {
		found = append(found, m)
	}
	return t.Iter(found)
}

func findAll(t *thread, p pattern, a args) value {
	var found []value
	for m := range p.matches(t, "search", a[0], 0) {
		switch groups := m.groups(python.Str("")); len(groups) {
		case 0:
			found = append(found, m.whole())
		case 1:
			found = append(found, groups[0])
		default:
			found = append(found, groups)
		}
	}
	return python.NewList(found)
}

func split(t *thread, p pattern, a args) value {
	var parts []value
	end := 0
	for m := range p.matches(t, "search", a[0], a.Int(1)) {
		parts = append(append(parts, python.Str(m.text[end:m.spans[0][0]])), m.groups(python.None)...)
		end = m.spans[0][1]
	}
	return python.NewList(append(parts, python.Str([]rune(a.Str(0))[end:])))
}

func substitute(t *thread, p pattern, a args) value {
	text, end := t.NewText(), 0
	for m := range p.matches(t, "search", a[1], a.Int(2)) {
		text.Add(string(m.text[end:m.spans[0][0]]))
		if end = m.spans[0][1]; python.IsCallable(a[0]) {
			text.Add(python.ToStr(t.Call(a[0], m)))
		} else {
			text.Add(m.expand(t, a.Str(0)))
		}
	}
	return python.Str(text.String() + string([]rune(a.Str(1))[end:]))
}
