package python

import (
	"iter"
	"slices"
	"strings"

	"stagecraft/engine/internal/sparkerr"
)

// A Class is a Python type. One made in Go is shared by all threads, and must not
// change once scripts run.
type Class struct {
	Name   string
	Module string

	bases     []*Class
	mro       []*Class
	attrs     Namespace
	construct *Builtin
	lacks     []string
	// origin is set on a class that a script made. Each thread has its own copy
	// of such a class, and all copies name the first.
	origin *Class
}

// Class implements Value.
func (*Class) Class() *Class { return TypeClass }

func rootClass() *Class {
	c := &Class{Name: "object", Module: "builtins"}
	c.mro = []*Class{c}
	return c
}

// NewClass makes a class for a Go type, or an exception class if a base is one.
// The name may be qualified by its module.
func NewClass(name string, bases ...*Class) *Class {
	c := &Class{Name: name, Module: "builtins", bases: bases}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		c.Module, c.Name = name[:dot], name[dot+1:]
	}
	if len(bases) == 0 {
		c.bases = []*Class{ObjectClass}
	}
	c.mro = linearize(c)
	return c
}

// DefineClass makes a class that belongs to the script, which may change it.
func (t *Thread) DefineClass(name string, bases ...*Class) *Class {
	c := NewClass("__main__."+name, bases...)
	c.origin = c
	t.classes[c] = c
	return c
}

// linearize orders the ancestors of c by the C3 rule: a class comes before its
// bases, and bases keep their order.
func linearize(c *Class) []*Class {
	var lists [][]*Class
	for _, base := range c.bases {
		lists = append(lists, base.mro)
	}
	lists = append(lists, c.bases)
	order := []*Class{c}
	for len(lists) > 0 {
		i := slices.IndexFunc(lists, func(list []*Class) bool {
			return !slices.ContainsFunc(lists, func(other []*Class) bool { return slices.Contains(other[1:], list[0]) })
		})
		if i < 0 {
			return nil
		}
		next := lists[i][0]
		order = append(order, next)
		for j, list := range lists {
			if list[0] == next {
				lists[j] = list[1:]
			}
		}
		lists = slices.DeleteFunc(lists, func(list []*Class) bool { return len(list) == 0 })
	}
	return order
}

func (c *Class) identity() *Class {
	if c.origin != nil {
		return c.origin
	}
	return c
}

// MRO lists the class and its ancestors in the order in which attributes are
// sought. It is empty if the bases allow no such order.
func (c *Class) MRO() []*Class { return c.mro }

// QualifiedName is the name with its module, unless the class is built in.
func (c *Class) QualifiedName() string {
	if c.Module == "builtins" {
		return c.Name
	}
	return c.Module + "." + c.Name
}

// Set defines an attribute of the class, such as a constant or a static function.
func (c *Class) Set(name string, v Value) { c.attrs.Set(name, v) }

// Own returns an attribute that the class itself defines, or nil.
func (c *Class) Own(name string) Value { return c.attrs.Get(name) }

// Attributes yields what the class itself defines, in order.
func (c *Class) Attributes() iter.Seq2[string, Value] { return c.attrs.All() }

// Lookup finds an attribute in the class or its ancestors, or returns nil.
func (c *Class) Lookup(name string) Value {
	for _, ancestor := range c.mro {
		if v := ancestor.attrs.Get(name); v != nil {
			return v
		}
	}
	return nil
}

// Lacks names, with spaces between, attributes that the real class has. Those
// that this one does not define are refused by name.
func (c *Class) Lacks(names string) { c.lacks = append(c.lacks, names) }

func listed(lists []string, name string) bool {
	return slices.ContainsFunc(lists, func(names string) bool { return slices.Contains(strings.Fields(names), name) })
}

// IsSubclass is issubclass(c, base).
func (c *Class) IsSubclass(base *Class) bool {
	return slices.ContainsFunc(c.mro, func(ancestor *Class) bool { return ancestor.identity() == base.identity() })
}

// IsInstance is isinstance(v, c).
func IsInstance(v Value, c *Class) bool { return v.Class().IsSubclass(c) }

// Inherits is issubclass(class, classes), where classes may be nested tuples.
func (t *Thread) Inherits(class *Class, classes Value) bool {
	switch classes := classes.(type) {
	case *Class:
		if classes.Module == "typing" { // its classes are only names, so the answer would always be no
			panic(sparkerr.Unsupported("isinstance with typing.%s", classes.Name))
		}
		return class.IsSubclass(classes)
	case Tuple:
		t.Step(len(classes))
		t.Enter()
		defer t.Leave()
		return slices.ContainsFunc(classes, func(each Value) bool { return t.Inherits(class, each) })
	}
	panic(TypeError.Errorf("isinstance() arg 2 must be a type, a tuple of types, or a union"))
}

// A Namespace holds attributes in the order of their definition.
type Namespace struct {
	names  []string
	values map[string]Value
}

// Get returns an attribute, or nil.
func (n *Namespace) Get(name string) Value { return n.values[name] }

// Set defines or replaces an attribute.
func (n *Namespace) Set(name string, v Value) {
	if n.values == nil {
		n.values = map[string]Value{}
	}
	if n.values[name] == nil {
		n.names = append(n.names, name)
	}
	n.values[name] = v
}

func (n *Namespace) remove(name string) bool {
	found := n.values[name] != nil
	delete(n.values, name)
	n.names = slices.DeleteFunc(n.names, func(other string) bool { return other == name })
	return found
}

// All yields the attributes in order.
func (n *Namespace) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, name := range n.names {
			if !yield(name, n.values[name]) {
				return
			}
		}
	}
}

// Dir lists the attributes that v has here, sorted. Those that are refused are not among them.
func Dir(v Value) []string {
	var names []string
	class := v.Class()
	switch v := v.(type) {
	case *Class:
		class = v
	case *Module:
		names = slices.Clone(v.Attrs.names)
	case Attributed:
		names = slices.Clone(v.Namespace().names)
	}
	for _, ancestor := range class.mro {
		names = append(names, ancestor.attrs.names...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
