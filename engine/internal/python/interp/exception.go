package interp

import (
	"slices"

	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/syntax"
)

// handling is the exception whose except clause a thread is in, for a bare raise.
type handling struct{ exception *python.Exception }

// attempt runs body and returns the exception that it raised. What no script may
// catch passes through, and so skips finally clauses too.
func attempt(f *frame, body stmt) (next flow, e *python.Exception) {
	const unwindingSteps = 32
	if e = f.t.Catch(python.BaseException, func() { next = body(f) }); e != nil {
		f.t.Step(unwindingSteps)
	}
	return next, e
}

// reraise passes an exception on from the line where it arose.
func reraise(t *python.Thread, e *python.Exception) error {
	t.SetLine(e.Line)
	if e.Err != nil {
		return e.Err
	}
	return e
}

func (c *compiler) assert(n *syntax.Assert) stmt {
	test, message := c.expr(n.Test), c.expr(n.Message)
	return effect(func(f *frame) {
		switch {
		case f.t.Truth(test(f)):
		case n.Message == nil:
			panic(python.AssertionError.New())
		default:
			panic(python.AssertionError.New(message(f)))
		}
	})
}

func (c *compiler) raise(n *syntax.Raise) stmt {
	if n.Value == nil {
		return func(f *frame) flow {
			if e := python.Local[handling](f.t).exception; e != nil {
				panic(reraise(f.t, e))
			}
			panic(python.RuntimeError.Errorf("No active exception to reraise"))
		}
	}
	value, cause := c.expr(n.Value), c.expr(n.Cause)
	return func(f *frame) flow {
		v := value(f)
		if class, ok := v.(*python.Class); ok && class.IsSubclass(python.BaseException) {
			v = f.t.Call(class)
		}
		e, ok := v.(*python.Exception)
		switch {
		case !ok:
			panic(python.TypeError.Errorf("exceptions must derive from BaseException"))
		case n.Cause != nil:
			e.Attrs.Set("__cause__", cause(f))
		case e.Err != nil:
			panic(e.Err)
		}
		panic(e)
	}
}

func (c *compiler) try(n *syntax.Try) stmt {
	guarded := c.handlers(n)
	if n.Finally == nil {
		return guarded
	}
	finally := c.block(n.Finally)
	return func(f *frame) flow {
		next, e := attempt(f, guarded)
		if override := finally(f); override != proceeding {
			return override
		}
		if e != nil {
			panic(reraise(f.t, e))
		}
		return next
	}
}

type handler struct {
	class expr
	name  *reference
	body  stmt
}

func (c *compiler) handlers(n *syntax.Try) stmt {
	body, handlers := c.block(n.Body), make([]handler, len(n.Handlers))
	for i, node := range n.Handlers {
		handlers[i] = handler{class: constant(python.BaseException), body: c.block(node.Body)}
		if node.Class != nil {
			handlers[i].class = c.expr(node.Class)
		}
		if node.Name != "" {
			handlers[i].name = c.bind(node.Name, n.Pos)
		}
	}
	otherwise := c.block(n.Else)
	return func(f *frame) flow {
		next, e := attempt(f, body)
		switch {
		case e == nil && next == proceeding:
			return otherwise(f)
		case e == nil:
			return next
		}
		i := slices.IndexFunc(handlers, func(h handler) bool { return f.t.Inherits(e.Class(), h.class(f)) })
		if i < 0 {
			panic(reraise(f.t, e))
		}
		return handlers[i].run(f, e)
	}
}

func (h handler) run(f *frame, e *python.Exception) flow {
	current := python.Local[handling](f.t)
	defer func(outer handling) { *current = outer }(*current)
	current.exception = e
	if h.name != nil {
		h.name.store(f, e)
		defer h.name.store(f, nil)
	}
	return h.body(f)
}

func (c *compiler) with(n *syntax.With) stmt {
	value, assign := c.expr(n.Manager), func(*frame, python.Value) {}
	if n.Target != nil {
		assign = c.target(n.Target)
	}
	body := c.block(n.Body)
	return func(f *frame) flow {
		manager := value(f)
		if manager.Class().Lookup("__enter__") == nil {
			panic(python.TypeError.Errorf("'%s' object does not support the context manager protocol", python.TypeName(manager)))
		}
		assign(f, f.t.CallMethod(manager, "__enter__"))
		next, e := attempt(f, body)
		if e == nil {
			f.t.CallMethod(manager, "__exit__", python.None, python.None, python.None)
		} else if !f.t.Truth(f.t.CallMethod(manager, "__exit__", e.Class(), e, python.None)) {
			panic(reraise(f.t, e))
		}
		return next
	}
}
