package interp

import (
	"math/big"
	"slices"
	"strings"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/syntax"
)

// An expr is a compiled expression.
type expr func(*frame) python.Value

func constant(v python.Value) expr { return func(*frame) python.Value { return v } }

// expr compiles an expression. One that was left out gives None.
func (c *compiler) expr(node syntax.Expr) expr {
	switch n := node.(type) {
	case nil:
		return constant(python.None)
	case *syntax.Name:
		return c.use(n.ID, n.Pos).load
	case *syntax.Literal:
		return constant(literal(n.Value))
	case *syntax.FString:
		return c.fString(n)
	case *syntax.Field:
		return c.field(n)
	case *syntax.Display:
		return c.display(n)
	case *syntax.Comprehension:
		return c.comprehension(n)
	case *syntax.Unary:
		return c.unary(n)
	case *syntax.Binary:
		return c.binary(n)
	case *syntax.Compare:
		return c.compare(n)
	case *syntax.Conditional:
		return c.conditional(n)
	case *syntax.Walrus:
		return c.walrus(n)
	case *syntax.Attribute, *syntax.Subscript, *syntax.Slice:
		return c.access(n)
	case *syntax.Call:
		return c.call(n)
	case *syntax.Function:
		return c.function(n)
	case *syntax.Yield:
		return c.yield(n)
	}
	panic(syntax.Errorf(node.Position(), "can't use starred expression here"))
}

func (c *compiler) exprs(nodes []syntax.Expr) []expr {
	compiled := make([]expr, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.expr(node)
	}
	return compiled
}

func literal(value any) python.Value {
	switch v := value.(type) {
	case bool:
		return python.Bool(v)
	case *big.Int:
		return python.NewInt(v)
	case float64:
		return python.Float(v)
	case string:
		return python.Str(v)
	case []byte:
		return python.Bytes(v)
	case syntax.Ellipsis:
		return python.Ellipsis
	}
	return python.None
}

func (c *compiler) fString(n *syntax.FString) expr {
	parts := c.exprs(n.Parts)
	return func(f *frame) python.Value {
		text := f.t.NewText()
		for _, part := range parts {
			text.Add(python.ToStr(part(f)))
		}
		return python.Str(text.String())
	}
}

func (c *compiler) field(n *syntax.Field) expr {
	value, spec := c.expr(n.Value), constant(python.Str(""))
	if n.Spec != nil {
		spec = c.expr(n.Spec)
	}
	return func(f *frame) python.Value {
		return python.Str(f.t.Format(f.t.Convert(value(f), n.Conversion), python.ToStr(spec(f))))
	}
}

// items compiles a list of expressions, some perhaps starred. The result is a new
// slice that starts with so many empty places.
func (c *compiler) items(nodes []syntax.Expr) func(f *frame, empty int) []python.Value {
	values, starred := make([]expr, len(nodes)), make([]bool, len(nodes))
	for i, node := range nodes {
		if star, ok := node.(*syntax.Starred); ok {
			node, starred[i] = star.Value, true
		}
		values[i] = c.expr(node)
	}
	return func(f *frame, empty int) []python.Value {
		f.t.Step(len(values))
		items := make([]python.Value, empty, empty+len(values))
		for i, value := range values {
			if !starred[i] {
				items = append(items, value(f))
				continue
			}
			for item := range f.t.Iterate(value(f)) {
				items = python.Append(items, item)
			}
		}
		return items
	}
}

func (c *compiler) display(n *syntax.Display) expr {
	if n.Kind == "dict" {
		return c.dict(n.Items)
	}
	items := c.items(n.Items)
	switch {
	case n.Kind == "tuple":
		return func(f *frame) python.Value { return python.Tuple(items(f, 0)) }
	case n.Kind == "list":
		return func(f *frame) python.Value { return python.NewList(items(f, 0)) }
	case len(n.Items) > 2 && !slices.ContainsFunc(n.Items, isComputed):
		// CPython folds these into a frozenset, rebuilds that, and copies it. Each step can reorder.
		return func(f *frame) python.Value {
			folded := f.t.Items(f.t.SetOf(python.Tuple(items(f, 0))))
			return f.t.SetOf(f.t.SetOf(python.Tuple(folded)))
		}
	}
	return func(f *frame) python.Value { return f.t.SetOf(python.Tuple(items(f, 0))) }
}

func isComputed(node syntax.Expr) bool {
	_, isLiteral := node.(*syntax.Literal)
	return !isLiteral
}

func (c *compiler) dict(nodes []syntax.Expr) expr {
	adders := make([]func(*frame, *python.Dict), len(nodes))
	for i, node := range nodes {
		adders[i] = c.pair(node)
	}
	return func(f *frame) python.Value {
		f.t.Step(2 + len(adders))
		d := python.NewDict()
		for _, add := range adders {
			add(f, d)
		}
		return d
	}
}

func (c *compiler) pair(node syntax.Expr) func(*frame, *python.Dict) {
	n, _ := node.(*syntax.Pair)
	key, value := c.expr(n.Key), c.expr(n.Value)
	if n.Key == nil {
		return func(f *frame, d *python.Dict) { d.Update(f.t, value(f)) }
	}
	return func(f *frame, d *python.Dict) { d.Set(f.t, key(f), value(f)) }
}

func (c *compiler) unary(n *syntax.Unary) expr {
	operand := c.expr(n.Operand)
	if n.Op == "not" {
		return func(f *frame) python.Value { return python.Bool(!f.t.Truth(operand(f))) }
	}
	return func(f *frame) python.Value { return f.t.Unary(n.Op, operand(f)) }
}

func (c *compiler) binary(n *syntax.Binary) expr {
	left, right := c.expr(n.Left), c.expr(n.Right)
	if n.Op != "and" && n.Op != "or" {
		op := python.OpFor(n.Op)
		return func(f *frame) python.Value {
			f.t.Step(1)
			return f.t.Binary(op, left(f), right(f))
		}
	}
	decisive := n.Op == "or"
	return func(f *frame) python.Value {
		if v := left(f); f.t.Truth(v) == decisive {
			return v
		}
		return right(f)
	}
}

type comparison func(t *python.Thread, a, b python.Value) python.Value

func comparisonFor(symbol string) comparison {
	negated := strings.Contains(symbol, "not")
	switch symbol {
	case "is", "is not":
		return func(_ *python.Thread, a, b python.Value) python.Value { return python.Bool(python.Is(a, b) != negated) }
	case "in", "not in":
		return func(t *python.Thread, a, b python.Value) python.Value {
			return python.Bool(t.Contains(b, a) != negated)
		}
	}
	op := python.OpFor(symbol)
	return func(t *python.Thread, a, b python.Value) python.Value { return t.Binary(op, a, b) }
}

func (c *compiler) compare(n *syntax.Compare) expr {
	operands, tests := c.exprs(n.Operands), make([]comparison, len(n.Ops))
	for i, symbol := range n.Ops {
		tests[i] = comparisonFor(symbol)
	}
	return func(f *frame) (result python.Value) {
		f.t.Step(len(tests))
		left := operands[0](f)
		for i, test := range tests {
			if i > 0 && !f.t.Truth(result) {
				break
			}
			right := operands[i+1](f)
			result, left = test(f.t, left, right), right
		}
		return result
	}
}

func (c *compiler) conditional(n *syntax.Conditional) expr {
	test, then, otherwise := c.expr(n.Test), c.expr(n.Then), c.expr(n.Else)
	return func(f *frame) python.Value {
		if f.t.Truth(test(f)) {
			return then(f)
		}
		return otherwise(f)
	}
}

// walrus binds its name outside any comprehension that it stands in.
func (c *compiler) walrus(n *syntax.Walrus) expr {
	inner := c.scope
	for c.scope.kind == comprehensionScope {
		c.scope = c.scope.parent
	}
	c.bind(n.Target.ID, n.Pos)
	c.scope = inner
	target, value := c.use(n.Target.ID, n.Pos), c.expr(n.Value)
	return func(f *frame) python.Value {
		v := value(f)
		target.store(f, v)
		return v
	}
}

func (c *compiler) access(node syntax.Expr) expr {
	switch n := node.(type) {
	case *syntax.Attribute:
		object := c.expr(n.Object)
		return func(f *frame) python.Value {
			v := object(f)
			f.t.SetLine(n.Line)
			return f.t.Attr(v, n.Name)
		}
	case *syntax.Subscript:
		object, key := c.expr(n.Object), c.expr(n.Key)
		return func(f *frame) python.Value { return f.t.Index(object(f), key(f)) }
	}
	n, _ := node.(*syntax.Slice)
	start, stop, step := c.expr(n.Start), c.expr(n.Stop), c.expr(n.Step)
	return func(f *frame) python.Value { return &python.Slice{Start: start(f), Stop: stop(f), Step: step(f)} }
}
