package physical

import (
	"fmt"
	"strings"

	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/logical"
)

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
	return bracketed(items, ", ")
}

func bracketed[E expr.Expr](items []E, separator string) string {
	var texts []string
	for _, e := range items {
		texts = append(texts, e.String())
	}
	return "[" + logical.Truncated(texts, separator) + "]"
}

// Names lists expressions for a sentence, without IDs.
func Names(keys []expr.Expr) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		if order, ok := key.(*expr.SortOrder); ok {
			key = order.Child
		}
		names[i] = key.SQL()
	}
	return strings.Join(names, ", ")
}

// Count is a number with its noun, such as "1 row" or "4 rows".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// NodeName is the first word of a node's line.
func NodeName(p Plan) string {
	text := p.String()
	if end := strings.IndexAny(text, " ("); end >= 0 {
		return text[:end]
	}
	return text
}
