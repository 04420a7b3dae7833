// Package logical holds the nodes of a logical plan. It answers to LogicalPlan.
// Package tree walks and rewrites them.
package logical

import (
	"strings"

	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/tree"
	"stagecraft/engine/trace"
)

// A Plan is a node of a logical plan. Every implementation is a pointer to a struct.
type Plan interface {
	Output() expr.Attributes
	// String is the node's own line in Spark's text.
	String() string
}

// Describe turns a plan into plain data, which prints as Spark's text.
func Describe(p Plan) *trace.Plan {
	text := p.String()
	operator, _, _ := strings.Cut(strings.TrimPrefix(text, "'"), " ")
	node := &trace.Plan{Operator: operator, Text: text}
	if cached, ok := p.(*InMemoryRelation); ok {
		node.Inner = append(node.Inner, cached.Cache.Describe())
	}
	for _, subquery := range expr.Collect[*Subquery](tree.Expressions(p)...) {
		node.Inner = append(node.Inner, Describe(subquery.Plan))
	}
	for _, child := range tree.Children(p) {
		node.Children = append(node.Children, Describe(child))
	}
	return node
}

// line prints a node as Spark does: its name, then those arguments that are not empty.
func line(name string, args ...string) string {
	separator := " "
	for _, arg := range args {
		if arg != "" {
			name += separator + arg
			separator = ", "
		}
	}
	return name
}

// list prints a list argument, and nothing for an empty one.
func list[E expr.Expr](items []E) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + expr.Join(items) + "]"
}
