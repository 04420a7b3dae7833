package python

import (
	"strings"

	"stagecraft/engine/internal/sparkerr"
)

// A Module is an imported module. It is built once for a run and shared by all
// threads, so nothing in it may change; Local holds state that does.
type Module struct {
	Name  string
	Attrs Namespace
	lacks []string
}

var moduleClass = NewClass("module")

// Class implements Value.
func (*Module) Class() *Class { return moduleClass }

// Set defines an attribute. A *Property is computed by each thread that reads it.
func (m *Module) Set(name string, v Value) { m.Attrs.Set(name, v) }

// Func defines a function; see the function Func.
func (m *Module) Func(signature string, run func(*Thread, Args) Value) {
	f := Func(signature, run)
	m.Set(f.Name, f)
}

// Add defines classes under their own names.
func (m *Module) Add(classes ...*Class) {
	for _, c := range classes {
		m.Set(c.Name, c)
	}
}

// Lacks names, with spaces between, all that the real module has. Any other
// unknown name is then an AttributeError. Without it, every unknown name is refused.
func (m *Module) Lacks(names string) { m.lacks = append(m.lacks, names) }

// Lacking lists the names given to Lacks that the module does not define.
func (m *Module) Lacking() []string {
	var names []string
	for name := range strings.FieldsSeq(strings.Join(m.lacks, " ")) {
		if m.Attrs.Get(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

// Import returns the module with a full dotted name, or refuses it.
func (t *Thread) Import(name string) *Module {
	m := t.findModule(name)
	if m == nil {
		panic(sparkerr.Unsupported("the Python module %s", name))
	}
	return m
}

func (t *Thread) findModule(name string) *Module {
	found, ok := t.modules.Load(name)
	if !ok {
		m := &Module{Name: name}
		if build := t.config.Modules[name]; build != nil {
			build(m)
		} else if !t.isPackage(name) {
			return nil
		}
		found, _ = t.modules.LoadOrStore(name, m)
	}
	m, _ := found.(*Module)
	return m
}

func (t *Thread) isPackage(name string) bool {
	for other := range t.config.Modules {
		if strings.HasPrefix(other, name+".") {
			return true
		}
	}
	return false
}

// ModuleAttr returns an attribute or a submodule of m, or nil if the real module
// has none either.
func (t *Thread) ModuleAttr(m *Module, name string) Value {
	if attr := m.Attrs.Get(name); attr != nil {
		if p, ok := attr.(*Property); ok {
			return t.Call(p.Get)
		}
		return attr
	}
	if name == "__name__" {
		return Str(m.Name)
	}
	if sub := t.findModule(m.Name + "." + name); sub != nil {
		return sub
	}
	if m.lacks == nil || listed(m.lacks, name) {
		panic(sparkerr.Unsupported("%s.%s", m.Name, name))
	}
	return nil
}
