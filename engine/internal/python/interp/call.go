package interp

import (
	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/syntax"
)

func (c *compiler) call(n *syntax.Call) expr {
	if name, ok := n.Func.(*syntax.Name); ok && name.ID == "super" && n.Args == nil && c.scope.kind == functionScope {
		return c.super(n)
	}
	method, isMethod := n.Func.(*syntax.Attribute)
	if !isMethod {
		callee, args, keywords := c.expr(n.Func), c.items(n.Args), c.keywords(n.Keywords)
		return func(f *frame) python.Value {
			function, positional, named := callee(f), args(f, 0), keywords(f)
			f.t.SetLine(n.Line)
			return f.t.CallKeywords(function, positional, named)
		}
	}
	object, args, keywords := c.expr(method.Object), c.items(n.Args), c.keywords(n.Keywords)
	return func(f *frame) python.Value {
		self := object(f)
		f.t.SetLine(method.Line)
		function, unbound := f.t.FindMethod(self, method.Name)
		positional, named := args(f, 1), keywords(f)
		if positional[0] = self; !unbound {
			positional = positional[1:]
		}
		f.t.SetLine(method.Line)
		return f.t.CallKeywords(function, positional, named)
	}
}

func (c *compiler) keywords(nodes []syntax.Keyword) func(*frame) []python.Keyword {
	values := make([]expr, len(nodes))
	for i, node := range nodes {
		values[i] = c.expr(node.Value)
	}
	return func(f *frame) []python.Keyword {
		var keywords []python.Keyword
		for i, value := range values {
			v := value(f)
			if nodes[i].Name != "" {
				keywords = append(keywords, python.Keyword{Name: nodes[i].Name, Value: v})
				continue
			}
			d, ok := python.As[*python.Dict](v)
			if !ok {
				panic(python.TypeError.Errorf("argument after ** must be a mapping, not %s", python.TypeName(v)))
			}
			f.t.Step(d.Len())
			keywords = append(keywords, python.Args{d}.Keywords(0)...)
		}
		return keywords
	}
}

// super fills in the class around the method, and the method's first argument.
func (c *compiler) super(n *syntax.Call) expr {
	class := c.use(classCell, n.Pos)
	for name, v := range c.scope.locals {
		if v.slot == 0 {
			self := c.use(name, n.Pos)
			return func(f *frame) python.Value { return f.t.Call(python.SuperClass, class.load(f), self.load(f)) }
		}
	}
	return func(*frame) python.Value { panic(python.RuntimeError.Errorf("super(): no arguments")) }
}
