package python

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// Holds reports whether a comparison is true of operands that order as cmp.Compare says.
func (op Op) Holds(order int) bool {
	switch op {
	case Eq:
		return order == 0
	case Ne:
		return order != 0
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Gt:
		return order > 0
	default:
		return order >= 0
	}
}

// Comparisons defines all six comparisons of c from one function, which returns
// false for a value that it cannot compare with.
func Comparisons[T any](c *Class, order func(t *Thread, self T, other Value) (int, bool)) {
	for op := Eq; op <= Ge; op++ {
		Method(c, op.Method()+"(other)", func(t *Thread, self T, a Args) Value {
			if n, ok := order(t, self, a[0]); ok {
				return Bool(op.Holds(n))
			}
			return NotImplemented
		})
	}
}

// Equal is bool(a == b).
func (t *Thread) Equal(a, b Value) bool { return t.Truth(t.compare(Eq, a, b)) }

// Less is bool(a < b).
func (t *Thread) Less(a, b Value) bool { return t.Truth(t.compare(Lt, a, b)) }

// Same is the test by which containers match their items: a is b or a == b.
func (t *Thread) Same(a, b Value) bool { return Is(a, b) || t.Equal(a, b) }

func (t *Thread) compare(op Op, a, b Value) Value {
	if result := t.nativeCompare(op, a, b); result != nil {
		return result
	}
	if result := t.overloaded(op, a, b); result != nil {
		return result
	}
	if op == Ne {
		return Bool(!t.Equal(a, b))
	}
	if result := t.nativeCompare(op, Unwrap(a), Unwrap(b)); result != nil {
		return result
	}
	if op == Eq {
		return Bool(Is(a, b))
	}
	panic(TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'", operators[op].symbol, TypeName(a), TypeName(b)))
}

// nativeCompare compares built-in values, or returns nil if they do not compare.
func (t *Thread) nativeCompare(op Op, a, b Value) Value {
	switch x := a.(type) {
	case Int, Float, Bool, BigInt:
		return compareNumbers(op, a, b)
	case Str:
		if y, ok := b.(Str); ok {
			t.Scan(min(len(x), len(y)))
			return Bool(op.Holds(cmp.Compare(x, y)))
		}
	case Bytes, ByteArray:
		left, _ := AsBytes(a)
		if right, ok := AsBytes(b); ok {
			return Bool(op.Holds(cmp.Compare(left, right)))
		}
	case Tuple:
		if y, ok := b.(Tuple); ok {
			return t.compareItems(op, x, y)
		}
	case *List:
		if y, ok := b.(*List); ok {
			return t.compareItems(op, x.Items, y.Items)
		}
	case *Set:
		if y, ok := b.(*Set); ok {
			return Bool(t.compareSets(op, x, y))
		}
	case *Dict:
		if y, ok := b.(*Dict); ok && op == Eq {
			t.Enter()
			defer t.Leave()
			t.Step(x.size)
			return Bool(x.equal(t, y))
		}
	}
	return nil
}

func compareNumbers(op Op, a, b Value) Value {
	x, smallA := a.(Int)
	y, smallB := b.(Int)
	switch {
	case smallA && smallB:
		return Bool(op.Holds(cmp.Compare(x, y)))
	case !isNumber(b):
		return nil
	case IsNaN(a) || IsNaN(b):
		return Bool(op == Ne)
	case fitsFloat(a) && fitsFloat(b):
		return Bool(op.Holds(cmp.Compare(ToFloat(a), ToFloat(b))))
	}
	return Bool(op.Holds(exactly(a).Cmp(exactly(b))))
}

// IsNaN reports whether v is float("nan").
func IsNaN(v Value) bool {
	f, ok := v.(Float)
	return ok && math.IsNaN(float64(f))
}

func fitsFloat(number Value) bool {
	if n, ok := number.(Int); ok {
		return -1<<53 <= n && n <= 1<<53
	}
	_, huge := number.(BigInt)
	return !huge
}

func exactly(number Value) *big.Float {
	if f, ok := number.(Float); ok {
		return big.NewFloat(float64(f))
	}
	return new(big.Float).SetInt(ToBig(number))
}

// compareItems lets the first pair of items that differ decide.
func (t *Thread) compareItems(op Op, a, b []Value) Value {
	t.Enter()
	defer t.Leave()
	for i := range min(len(a), len(b)) {
		if t.Step(1); t.Same(a[i], b[i]) {
			continue
		}
		if op == Eq || op == Ne {
			return Bool(op == Ne)
		}
		return t.compare(op, a[i], b[i])
	}
	return Bool(op.Holds(cmp.Compare(len(a), len(b))))
}

func (t *Thread) compareSets(op Op, a, b *Set) bool {
	if op == Ne {
		return !t.compareSets(Eq, a, b)
	}
	if !op.Holds(cmp.Compare(a.size, b.size)) {
		return false
	}
	if op == Gt || op == Ge {
		return b.subsetOf(t, a)
	}
	return a.subsetOf(t, b)
}

// Sort is list.sort, which is stable. The key function may be nil or None.
func (t *Thread) Sort(items []Value, key Value, reverse bool) {
	type keyed struct{ key, item Value }
	pairs := make([]keyed, len(items))
	for i, item := range items {
		pairs[i] = keyed{t.KeyOf(key, item), item}
	}
	mergeSort(pairs, make([]keyed, len(pairs)/2), func(a, b keyed) bool {
		if reverse {
			return t.Less(b.key, a.key)
		}
		return t.Less(a.key, b.key)
	})
	for n := len(items); n > 1; n /= 8 {
		t.Step(len(items))
	}
	for i, pair := range pairs {
		items[i] = pair.item
	}
}

// mergeSort asks only whether a later item is less than an earlier one, as Python
// does. The stable sort of package slices needs a three-way answer, and twice the calls.
func mergeSort[T any](items, scratch []T, less func(a, b T) bool) {
	if len(items) < 2 {
		return
	}
	middle := len(items) / 2
	mergeSort(items[:middle], scratch, less)
	mergeSort(items[middle:], scratch, less)
	if !less(items[middle], items[middle-1]) {
		return
	}
	left, right, out := scratch[:copy(scratch, items[:middle])], items[middle:], items[:0]
	for len(left) > 0 {
		if len(right) > 0 && less(right[0], left[0]) {
			out, right = append(out, right[0]), right[1:]
		} else {
			out, left = append(out, left[0]), left[1:]
		}
	}
}

// KeyOf applies a key function, which may be nil or None.
func (t *Thread) KeyOf(key, item Value) Value {
	if key == nil || key == None {
		return item
	}
	return t.Call(key, item)
}

// Smallest returns the n items that sort first, or with reverse those that sort last.
func (t *Thread) Smallest(n int, items []Value, key Value, reverse bool) []Value {
	t.Sort(items, key, reverse)
	return slices.Clip(items[:max(0, min(n, len(items)))])
}
