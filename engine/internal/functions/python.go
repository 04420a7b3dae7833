package functions

import (
	"slices"
	"strings"

	"stagecraft/engine/internal/expr"
)

// A PythonBinding is one function of pyspark.sql.functions. It passes its arguments to Function in order.
type PythonBinding struct {
	Name, Function string
	Distinct       bool
	Params         []PythonParam
}

// A PythonParam is one parameter of a PythonBinding.
type PythonParam struct {
	Name string
	Kind ParamKind
	// Variadic marks *cols.
	Variadic bool
	// An Optional parameter that is left out passes Default, or nothing if that is nil.
	Optional bool
	Default  expr.Expr
}

// A ParamKind says how a Python value becomes an expression.
type ParamKind uint8

// A str names a column for a ColumnParam, and is itself the value for a LiteralParam.
const (
	ColumnParam ParamKind = iota
	LiteralParam
	LambdaParam
)

// PythonBindings lists the functions of pyspark.sql.functions that are plain calls.
func PythonBindings() []PythonBinding {
	var bindings []PythonBinding
	for _, f := range slices.Concat(families()...) {
		if f.python == "" {
			continue
		}
		for signature := range strings.SplitSeq(f.python, "; ") {
			bindings = append(bindings, f.parseBinding(signature)...)
		}
	}
	return bindings
}

// parseBinding reads a signature such as "str, pattern:lit, limit=-1", "col, f:lambda, extra?" or "*cols",
// which binds the function under its name and its aliases. "dayOfWeek(col)" binds that one name instead.
func (f *function) parseBinding(signature string) []PythonBinding {
	names := append(strings.Fields(f.aliases), f.name)
	if own, list, ok := strings.Cut(signature, "("); ok {
		names, signature = strings.Fields(own), strings.TrimSuffix(list, ")")
	}
	var params []PythonParam
	if signature != "" {
		params = mapSlice(strings.Split(signature, ", "), parseParam)
	}
	if len(names) == 0 {
		names = []string{f.name}
	}
	return mapSlice(names, func(name string) PythonBinding {
		binding := PythonBinding{Name: name, Function: f.name, Params: params}
		binding.Distinct = f.kind == expr.AggregateFunction && strings.HasSuffix(strings.ToLower(name), "distinct") && f.name != "approx_count_distinct"
		if slices.Contains(strings.Fields(f.aliases), name) && !strings.Contains(f.python, name+"(") {
			binding.Function = name
		}
		return binding
	})
}

func parseParam(item string) (p PythonParam) {
	item, p.Variadic = strings.CutPrefix(item, "*")
	item, p.Optional = strings.CutSuffix(item, "?")
	item, fallback, hasDefault := strings.Cut(item, "=")
	if hasDefault {
		p.Optional, p.Default = true, parseLiteral(fallback)
	}
	name, kind, _ := strings.Cut(item, ":")
	p.Name, p.Kind = name, map[string]ParamKind{"lit": LiteralParam, "lambda": LambdaParam}[kind]
	return p
}
