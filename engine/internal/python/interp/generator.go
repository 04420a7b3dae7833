package interp

import (
	"errors"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/syntax"
)

// errAbandoned unwinds a generator whose thread has ended.
var errAbandoned = errors.New("generator abandoned")

// generator runs body as a coroutine that stops at each yield.
func generator(f *frame, body stmt) python.Value {
	it := f.t.Generate(func(yield func(python.Value) bool) {
		f.yield = yield
		err := f.t.Recover(func() { body(f) })
		if e := f.t.Catchable(err); e != nil && python.IsInstance(e, python.StopIteration) {
			panic(python.RuntimeError.Errorf("generator raised StopIteration"))
		}
		if !errors.Is(err, errAbandoned) {
			python.Check(err)
		}
	})
	return python.NewIterator(python.GeneratorClass, func() python.Value {
		line := f.t.Line()
		v := it.Next()
		f.t.SetLine(line)
		return v
	})
}

func (f *frame) emit(v python.Value) {
	if !f.yield(v) {
		panic(errAbandoned)
	}
	if thrown := python.Local[python.Thrown](f.t); thrown.Exception != nil {
		defer func() { thrown.Exception = nil }()
		panic(reraise(f.t, thrown.Exception))
	}
}

func (c *compiler) yield(n *syntax.Yield) expr {
	if c.scope.kind != functionScope {
		panic(syntax.Errorf(n.Pos, "'yield' outside function"))
	}
	c.scope.generator = true
	value := c.expr(n.Value)
	return func(f *frame) python.Value {
		if !n.From {
			f.emit(value(f))
			return python.None
		}
		for item := range f.t.Iterate(value(f)) {
			f.emit(item)
		}
		return python.None
	}
}

// A clause is one compiled "for ... in ... if ..." of a comprehension.
type clause struct {
	source     expr
	assign     target
	conditions []expr
}

func (cl *clause) admits(f *frame, item python.Value) bool {
	cl.assign(f, item)
	for _, condition := range cl.conditions {
		if !f.t.Truth(condition(f)) {
			return false
		}
	}
	return true
}

// loops runs nested clauses one turn at a time, so that a generator expression needs no coroutine.
type loops struct {
	frame   *frame
	clauses []clause
	open    []func() python.Value
}

// advance binds the variables for the next item, or returns false.
func (l *loops) advance() bool {
	for len(l.open) > 0 {
		l.frame.t.Step(1)
		level := len(l.open) - 1
		switch item := l.open[level](); {
		case item == nil:
			l.open = l.open[:level]
		case !l.clauses[level].admits(l.frame, item):
		case level == len(l.clauses)-1:
			return true
		default:
			l.open = append(l.open, l.frame.t.Iter(l.clauses[level+1].source(l.frame)).Next)
		}
	}
	return false
}

func (c *compiler) comprehension(n *syntax.Comprehension) expr {
	outermost := c.expr(n.Clauses[0].Source)
	clauses := make([]clause, len(n.Clauses))
	var collect func(*loops) python.Value
	s := c.within(comprehensionScope, "", func() {
		for i, node := range n.Clauses {
			clauses[i] = clause{assign: c.target(node.Target), conditions: c.exprs(node.Conditions)}
			if i > 0 {
				clauses[i].source = c.expr(node.Source)
			}
		}
		collect = c.collector(n)
	})
	return func(f *frame) python.Value {
		f.t.Step(4)
		return collect(&loops{s.enter(f), clauses, []func() python.Value{f.t.Iter(outermost(f)).Next}})
	}
}

func (c *compiler) collector(n *syntax.Comprehension) func(*loops) python.Value {
	if n.Kind == "dict" {
		add := c.pair(n.Item)
		return func(l *loops) python.Value {
			d := python.NewDict()
			for l.advance() {
				add(l.frame, d)
			}
			return d
		}
	}
	item := c.expr(n.Item)
	return func(l *loops) python.Value {
		t := l.frame.t
		items := python.NewIterator(python.GeneratorClass, func() python.Value {
			t.Enter()
			defer t.Leave()
			if !l.advance() {
				return nil
			}
			return item(l.frame)
		})
		switch n.Kind {
		case "list":
			return python.NewList(t.Items(items))
		case "set":
			return t.SetOf(items)
		}
		return items
	}
}
