package python

import "slices"

// A Copyable value says what another thread gets in its place, as __reduce__ does
// for pickle. It raises if it cannot travel. A value of the host's that is not
// Copyable is shared, and so must never change.
type Copyable interface {
	Value
	Copy(c *Copier) Value
}

// A Copier makes deep copies for one thread. What the originals share, the copies share.
type Copier struct {
	// Thread will own the copies.
	Thread *Thread
	seen   map[any]any
}

// Copy returns a deep copy of v for use on t. A function brings its closure and
// the globals that it names. Many threads may copy one value at once, as long as
// none changes it.
func (t *Thread) Copy(v Value) Value {
	if isAtom(v) {
		return v
	}
	return (&Copier{Thread: t}).Copy(v)
}

// isAtom reports whether v is plainly immutable, as most records are.
func isAtom(v Value) bool {
	if tuple, ok := v.(Tuple); ok {
		return !slices.ContainsFunc(tuple, func(item Value) bool { return !isScalar(item) })
	}
	return isScalar(v)
}

func isScalar(v Value) bool {
	switch v.(type) {
	case nil, Int, Str, Float, Bool, *singleton:
		return true
	}
	return false
}

// CopyOnce returns the one copy of what original points to. The first time, fill
// completes it, and may meet the original again on its way.
func CopyOnce[T any](c *Copier, original *T, fill func(clone *T)) *T {
	if clone, ok := c.seen[original].(*T); ok {
		return clone
	}
	if c.seen == nil {
		c.seen = map[any]any{}
	}
	clone := new(T)
	c.seen[original] = clone
	fill(clone)
	return clone
}

// Copy returns the copy of v, or nil for nil.
func (c *Copier) Copy(v Value) Value {
	if isAtom(v) {
		return v
	}
	c.Thread.Step(1)
	c.Thread.Enter()
	defer c.Thread.Leave()
	switch v := v.(type) {
	case Copyable:
		return v.Copy(c)
	case Tuple:
		return Tuple(c.CopyAll(v))
	case *List:
		return CopyOnce(c, v, func(clone *List) { clone.Items = c.CopyAll(v.Items) })
	case *Class:
		return c.class(v)
	case *Instance:
		return CopyOnce(c, v, func(clone *Instance) {
			clone.id, clone.class = v.id, c.class(v.class)
			clone.base, clone.Attrs = c.Copy(v.base), c.Namespace(&v.Attrs)
		})
	case *Exception:
		return CopyOnce(c, v, func(clone *Exception) {
			*clone = *v
			clone.class, clone.Args, clone.Attrs = c.class(v.class), c.CopyAll(v.Args), c.Namespace(&v.Attrs)
		})
	case *boundMethod:
		return &boundMethod{c.Copy(v.self), c.Copy(v.function)}
	case *decorated:
		return &decorated{v.class, c.Copy(v.function)}
	case *Property:
		return &Property{c.Copy(v.Get), c.Copy(v.Set)}
	case *Super:
		return &Super{c.class(v.After), c.Copy(v.Self)}
	}
	return v
}

// CopyAll copies each of the values.
func (c *Copier) CopyAll(values []Value) []Value {
	c.Thread.AllocItems(len(values), valueBytes)
	clones := make([]Value, len(values))
	for i, v := range values {
		clones[i] = c.Copy(v)
	}
	return clones
}

// Namespace copies a set of attributes.
func (c *Copier) Namespace(n *Namespace) Namespace {
	var clone Namespace
	for name, v := range n.All() {
		clone.Set(name, c.Copy(v))
	}
	return clone
}

// class returns the thread's own version of a class, so that an object which
// comes back from a task has the class that it left with.
func (c *Copier) class(class *Class) *Class {
	if class.origin == nil {
		return class
	}
	if own := c.Thread.classes[class.origin]; own != nil {
		return own
	}
	clone := &Class{Name: class.Name, Module: class.Module, origin: class.origin}
	c.Thread.classes[class.origin] = clone
	for _, ancestor := range class.mro {
		clone.mro = append(clone.mro, c.class(ancestor))
	}
	clone.attrs = c.Namespace(&class.attrs)
	return clone
}
