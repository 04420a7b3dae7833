package python

import (
	"slices"

	"stagecraft/engine/internal/sparkerr"
)

// An Instance is an object with attributes of its own, as a script's classes make.
type Instance struct {
	Attrs Namespace
	class *Class
	base  Value
	id    int64
}

// NewInstance makes an object of class c around base, which may be nil.
func (t *Thread) NewInstance(c *Class, base Value) *Instance {
	t.Alloc(256)
	t.lastID++
	return &Instance{class: c, base: base, id: t.lastID}
}

// Class implements Value.
func (o *Instance) Class() *Class { return o.class }

// Unwrap implements Wrapper.
func (o *Instance) Unwrap() Value { return o.base }

// Namespace implements Attributed.
func (o *Instance) Namespace() *Namespace { return &o.Attrs }

// An Attributed value has attributes of its own, which a script may set.
type Attributed interface{ Namespace() *Namespace }

// Call makes an instance.
func (c *Class) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if c.origin == nil && c.construct != nil {
		return c.construct.Call(t, args, keywords)
	}
	var object Value
	if allocator := c.Lookup("__new__"); allocator != ObjectClass.Own("__new__") {
		object = t.CallKeywords(bind(t, allocator, nil, c), prepend(c, args), keywords)
	} else {
		object = c.allocate(t, args, keywords)
	}
	if init := c.scriptInit(); init != nil && IsInstance(object, c) {
		t.CallKeywords(init, prepend(object, args), keywords)
	}
	return object
}

// scriptInit finds an __init__ that a script defined. A Go constructor does its
// own initialising.
func (c *Class) scriptInit() Value {
	for _, ancestor := range c.mro {
		if init := ancestor.Own("__init__"); init != nil && ancestor.origin != nil {
			return init
		}
	}
	return nil
}

func (c *Class) allocate(t *Thread, args []Value, keywords []Keyword) Value {
	if c.IsSubclass(BaseException) {
		return c.New(args...)
	}
	if c.origin == nil {
		panic(TypeError.Errorf("cannot create '%s' instances", c.Name))
	}
	native := c.mro[slices.IndexFunc(c.mro, func(ancestor *Class) bool { return ancestor.construct != nil })]
	switch {
	case native == ObjectClass:
		if len(args)+len(keywords) > 0 && c.scriptInit() == nil {
			panic(TypeError.Errorf("%s() takes no arguments", c.Name))
		}
		return t.NewInstance(c, nil)
	case c.scriptInit() != nil && native.Own("__init__") != nil:
		// A mutable base starts empty, and super().__init__ fills it.
		return t.NewInstance(c, native.Call(t, nil, nil))
	}
	return t.NewInstance(c, native.Call(t, args, keywords))
}

func prepend(first Value, rest []Value) []Value {
	return append(append(make([]Value, 0, len(rest)+1), first), rest...)
}

func init() {
	Constructor(ObjectClass, "()", func(t *Thread, _ Args) Value { return t.NewInstance(ObjectClass, nil) })
	ObjectClass.Set("__new__", Func("__new__(cls, /, *args, **kwargs)", func(t *Thread, a Args) Value {
		return receiver[*Class](TypeClass, "__new__", a[0]).allocate(t, a.Rest(1), a.Keywords(2))
	}))
	Method(ObjectClass, "__init__()", func(*Thread, Value, Args) Value { return None })
	Method(ObjectClass, "__setattr__(name, value)", func(t *Thread, v Value, a Args) Value {
		t.storeAttr(v, a.Str(0), a[1])
		return None
	})
	Getter(ObjectClass, "__class__", func(_ *Thread, v Value) Value { return v.Class() })
	Getter(ObjectClass, "__dict__", func(t *Thread, v Value) Value {
		object, ok := v.(Attributed)
		if !ok {
			panic(NoAttribute(v, "__dict__"))
		}
		d := NewDict()
		for name, attr := range object.Namespace().All() {
			d.Set(t, Str(name), attr)
		}
		return d
	})
	Constructor(TypeClass, "(object, /, *rest)", func(_ *Thread, a Args) Value {
		if len(a.Rest(1)) > 0 {
			panic(sparkerr.Unsupported("making a class with type()"))
		}
		return a[0].Class()
	})
	Getter(TypeClass, "__name__|__qualname__", func(_ *Thread, c *Class) Value { return Str(c.Name) })
	Getter(TypeClass, "__module__", func(_ *Thread, c *Class) Value { return Str(c.Module) })
	Getter(TypeClass, "__mro__", func(_ *Thread, c *Class) Value {
		return Tuple(ListOf(c.mro, func(ancestor *Class) Value { return ancestor }).Items)
	})
	// An Enum holds its members. Other classes are subscripted and joined only in annotations, such as list[int] | None.
	Method(TypeClass, "__getitem__(item)", func(t *Thread, c *Class, a Args) Value {
		if members := c.Own("__members__"); members != nil {
			return t.Index(members, a[0])
		}
		return c
	})
	Method(TypeClass, "__or__|__ror__(other)", func(_ *Thread, c *Class, a Args) Value {
		if a[0] == None {
			return Tuple{c, None.Class()}
		}
		return Tuple{c, a[0]}
	})
	TypeClass.Lacks("__bases__ __subclasses__ mro")
}
