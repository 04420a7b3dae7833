package expr

import (
	"iter"
	"slices"
)

// MapList applies f to each expression, and returns list itself if none changed.
func MapList(list []Expr, f func(Expr) Expr) (mapped []Expr, changed bool) {
	mapped = list
	for i, e := range list {
		if next := f(e); next != e {
			if !changed {
				mapped, changed = slices.Clone(list), true
			}
			mapped[i] = next
		}
	}
	return mapped, changed
}

// MapChildren applies f to the children of e.
func MapChildren(e Expr, f func(Expr) Expr) Expr {
	if children, changed := MapList(e.Children(), f); changed {
		return e.WithChildren(children)
	}
	return e
}

// TransformDown applies f to a node, then to the children of the result.
func TransformDown(e Expr, f func(Expr) Expr) Expr {
	return MapChildren(f(e), func(child Expr) Expr { return TransformDown(child, f) })
}

// TransformUp applies f to the children of a node, then to the node.
func TransformUp(e Expr, f func(Expr) Expr) Expr {
	return f(MapChildren(e, func(child Expr) Expr { return TransformUp(child, f) }))
}

// All yields every node of the trees, parents first.
func All(roots ...Expr) iter.Seq[Expr] {
	return func(yield func(Expr) bool) { walk(roots, yield) }
}

func walk(list []Expr, yield func(Expr) bool) bool {
	for _, e := range list {
		if !yield(e) || !walk(e.Children(), yield) {
			return false
		}
	}
	return true
}

// Exists reports whether any node of e passes the test.
func Exists(e Expr, test func(Expr) bool) bool {
	return !walk([]Expr{e}, func(node Expr) bool { return !test(node) })
}

// Collect lists the nodes of one kind in the trees, parents first.
func Collect[E Expr](roots ...Expr) []E {
	var found []E
	for node := range All(roots...) {
		if match, ok := node.(E); ok {
			found = append(found, match)
		}
	}
	return found
}

// Contains reports whether the trees hold a node of one kind.
func Contains[E Expr](roots ...Expr) bool {
	return !walk(roots, func(node Expr) bool { _, ok := node.(E); return !ok })
}
