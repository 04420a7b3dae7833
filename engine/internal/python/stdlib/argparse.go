package stdlib

import (
	"strings"

	"stagecraft/engine/internal/python"
)

// A script runs with no command line, so a parser only gathers the defaults.
var (
	parserClass    = python.NewClass("argparse.ArgumentParser")
	namespaceClass = python.NewClass("argparse.Namespace")
)

func argparseModule(m *python.Module) { m.Add(parserClass) }

func addArgument(t *thread, parser *python.Instance, a args) value {
	option := func(key string, fallback value) value { return t.CallMethod(a[1], "get", python.Str(key), fallback) }
	var name string
	for _, flag := range a.Rest(0) {
		if !strings.HasPrefix(name, "--") {
			name = python.ToStr(flag)
		}
	}
	if !strings.HasPrefix(name, "-") && option("nargs", python.None) != python.Str("?") || t.Truth(option("required", python.False)) {
		panic(refuse("the required argument " + name + ", since a script has no command line here; give it a default"))
	}
	fallback := python.None
	if action := option("action", python.None); action == python.Str("store_true") || action == python.Str("store_false") {
		fallback = python.Bool(action == python.Str("store_false"))
	}
	v := option("default", fallback)
	if convert := option("type", python.None); convert != python.None && python.IsInstance(v, python.StrClass) {
		v = t.Call(convert, v)
	}
	parser.Attrs.Set(t.Str(option("dest", python.Str(strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_")))), v)
	return python.None
}

func parseArguments(t *thread, parser *python.Instance, a args) value {
	if t.Truth(a[0]) {
		panic(refuse("argparse with a list of arguments"))
	}
	parsed := t.NewInstance(namespaceClass, nil)
	for name, v := range parser.Attrs.All() {
		parsed.Attrs.Set(name, v)
	}
	return parsed
}

func init() {
	python.Constructor(parserClass, "(*args, **kwargs)", func(t *thread, _ args) value { return t.NewInstance(parserClass, nil) })
	python.Method(parserClass, "add_argument(*flags, **options)", addArgument)
	python.Method(parserClass, "parse_args(args=None)", parseArguments)
	python.Method(parserClass, "parse_known_args(args=None)", func(t *thread, parser *python.Instance, a args) value {
		return python.Tuple{parseArguments(t, parser, a), python.NewList(nil)}
	})
	parserClass.Lacks("add_argument_group add_mutually_exclusive_group add_subparsers error print_help set_defaults")
	python.Method(namespaceClass, "__repr__()", func(t *thread, self value, _ args) value { return describe(t, self, t.Attr(self, "__dict__")) })
}
