package expr

import (
	"fmt"
	"slices"
	"strings"
)

// Deterministic reports whether e always gives the same value for the same row.
func Deterministic(e Expr) bool {
	return !Exists(e, func(node Expr) bool {
		switch node := node.(type) {
		case *Call:
			return node.Fn.Nondeterministic
		case *PythonUDF:
			return node.Fn.Nondeterministic
		}
		return false
	})
}

// SemanticEqual reports whether a and b always give the same value, whatever their spelling.
func SemanticEqual(a, b Expr) bool {
	if left, ok := a.(*Attribute); ok {
		right, ok := b.(*Attribute)
		return ok && left.ID == right.ID
	}
	return (a == b || Canonical(a) == Canonical(b)) && Deterministic(a)
}

// IndexOf is the position of the first expression that is semantically equal to e, or -1.
func IndexOf(list []Expr, e Expr) int {
	return slices.IndexFunc(list, func(other Expr) bool { return SemanticEqual(e, other) })
}

// Canonical is a key that is equal for expressions that differ only in
// spelling: the names of columns, or the order of commutative operands.
func Canonical(e Expr) string {
	switch e := e.(type) {
	case *Attribute:
		return fmt.Sprintf("#%d", e.ID)
	case *Literal:
		return fmt.Sprintf("%#v:%s", e.Value, e.DataType)
	case *Alias:
		return fmt.Sprintf("%s AS #%d", Canonical(e.Child), e.ID)
	case *Cast:
		return fmt.Sprintf("%s(%s as %s)", e.name(), Canonical(e.Child), e.To)
	case *Lambda:
		return "lambda(" + Canonical(e.Body) + ")"
	case *SortOrder:
		return Canonical(e.Child) + e.direction()
	case *Aggregate:
		return fmt.Sprint("aggregate", e.Mode, e.Distinct, canonicalList(e.Children()))
	case *Window:
		return fmt.Sprint("window", len(e.Partition), e.Frame, canonicalList(e.Children()))
	case *PythonUDF:
		return fmt.Sprintf("%p%s", e.Fn, canonicalList(e.Args))
	case *Call:
		return canonicalCall(e)
	case interface{ Canonical() string }:
		return e.Canonical()
	}
	return e.String()
}

func canonicalCall(c *Call) string {
	name, args := c.Fn.Name, canonicalList(c.Args)
	switch name {
	case "and", "or", "+", "*":
		args = canonicalList(Split(c, name))
		slices.Sort(args)
	case "from_json":
		args = append(args, c.Type().String())
	case "=", "<=>", "greatest", "least", "&", "|", "^":
		slices.Sort(args)
	case ">", ">=":
		name = "<" + name[1:]
		slices.Reverse(args)
	}
	return name + "(" + strings.Join(args, ",") + ")"
}

func canonicalList(list []Expr) []string {
	keys := make([]string, len(list))
	for i, e := range list {
		keys[i] = Canonical(e)
	}
	return keys
}
