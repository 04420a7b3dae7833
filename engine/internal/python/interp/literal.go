package interp

import (
	"slices"
	"strings"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/syntax"
)

// LiteralEval is ast.literal_eval: the value of a text that holds only constants and displays of them.
func LiteralEval(t *python.Thread, text string) python.Value {
	t.Step(len(text))
	tree, err := syntax.Parse(strings.TrimLeft(text, " \t"))
	if err != nil {
		panic(compileError(err))
	}
	if len(tree) != 1 {
		panic(python.SyntaxError.Errorf("invalid syntax"))
	}
	statement, ok := tree[0].(*syntax.ExprStmt)
	if !ok || !isLiteral(statement.Value) {
		panic(python.ValueError.Errorf("malformed node or string"))
	}
	defer t.SetLine(t.Line())
	c := &compiler{scope: newScope(moduleScope, nil)}
	return c.expr(statement.Value)(&frame{t: t})
}

func isLiteral(node syntax.Expr) bool {
	switch n := node.(type) {
	case *syntax.Literal:
		return true
	case *syntax.Unary:
		return (n.Op == "-" || n.Op == "+") && isLiteral(n.Operand)
	case *syntax.Pair:
		return isLiteral(n.Key) && isLiteral(n.Value)
	case *syntax.Display:
		return !slices.ContainsFunc(n.Items, func(item syntax.Expr) bool { return !isLiteral(item) })
	}
	return false
}
