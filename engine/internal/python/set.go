package python

import "slices"

// A Set is a set or a frozenset. It probes and grows as CPython's does, because
// that decides the order in which a script sees the items.
type Set struct {
	Frozen bool
	table  []setSlot
	size   int
	filled int // slots in use or deleted
}

type setSlot struct {
	hash    int64
	key     Value
	deleted bool
}

const (
	minSetSlots  = 8
	linearProbes = 9
)

// NewSet makes an empty set.
func NewSet() *Set { return &Set{table: make([]setSlot, minSetSlots)} }

// SetOf is set(items).
func (t *Thread) SetOf(items Value) *Set {
	s := NewSet()
	s.Update(t, items)
	return s
}

// Class implements Value.
func (s *Set) Class() *Class {
	if s.Frozen {
		return FrozenSetClass
	}
	return SetClass
}

// probe visits slots in CPython's order until stop accepts one: a short run of
// neighbours, then a jump that brings in higher bits of the hash.
func (s *Set) probe(hash int64, stop func(*setSlot) bool) *setSlot {
	table := s.table
	mask := uint64(len(table) - 1)
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i = (i*5 + 1 + perturb) & mask {
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for j := i; j <= last; j++ {
			if stop(&table[j]) {
				return &table[j]
			}
		}
		perturb >>= 5
	}
}

// find returns the slot that holds key, or else the one where it belongs.
func (s *Set) find(t *Thread, key Value, hash int64) *setSlot {
	var reusable *setSlot
	slot := s.probe(hash, func(slot *setSlot) bool {
		if slot.deleted {
			reusable = slot
			return false
		}
		return slot.key == nil || slot.hash == hash && t.Same(slot.key, key)
	})
	if slot.key == nil && reusable != nil {
		return reusable
	}
	return slot
}

// Has is key in s.
func (s *Set) Has(t *Thread, key Value) bool { return s.find(t, key, t.Hash(key)).key != nil }

// Add is s.add(key).
func (s *Set) Add(t *Thread, key Value) {
	hash := t.Hash(key)
	slot := s.find(t, key, hash)
	if slot.key != nil {
		return
	}
	if !slot.deleted {
		s.filled++
	}
	*slot = setSlot{hash: hash, key: key}
	s.size++
	switch {
	case s.filled*5 < (len(s.table)-1)*3:
	case s.size > 50000:
		s.resize(t, s.size*2)
	default:
		s.resize(t, s.size*4)
	}
}

func (s *Set) resize(t *Thread, atLeast int) {
	slots := minSetSlots
	for slots <= atLeast {
		slots *= 2
	}
	t.AllocItems(slots, 2*valueBytes)
	old := s.table
	s.table, s.filled = make([]setSlot, slots), s.size
	for _, slot := range old {
		if slot.key != nil {
			*s.probe(slot.hash, func(free *setSlot) bool { return free.key == nil }) = slot
		}
	}
}

// Discard removes key and reports whether it was there.
func (s *Set) Discard(t *Thread, key Value) bool {
	slot := s.find(t, key, t.Hash(key))
	if slot.key == nil {
		return false
	}
	*slot = setSlot{deleted: true}
	s.size--
	return true
}

// Update is s.update(items).
func (s *Set) Update(t *Thread, items Value) {
	switch other := items.(type) {
	case *Dict:
		s.reserve(t, other.size)
	case *Set:
		s.reserve(t, other.size)
		if s.filled == 0 && len(s.table) == len(other.table) && other.filled == other.size {
			t.Step(other.size)
			s.table, s.size, s.filled = slices.Clone(other.table), other.size, other.size
			return
		}
	}
	for item := range t.Iterate(items) {
		s.Add(t, item)
	}
}

func (s *Set) reserve(t *Thread, more int) {
	if (s.filled+more)*5 >= (len(s.table)-1)*3 {
		s.resize(t, (s.size+more)*2)
	}
}

func (s *Set) next() func() Value {
	i, size := 0, s.size
	return func() Value {
		if s.size != size {
			panic(RuntimeError.Errorf("Set changed size during iteration"))
		}
		for i < len(s.table) {
			if i++; s.table[i-1].key != nil {
				return s.table[i-1].key
			}
		}
		return nil
	}
}

// Copy implements Copyable. Like pickle, it adds the items one by one.
func (s *Set) Copy(c *Copier) Value {
	return CopyOnce(c, s, func(clone *Set) {
		*clone = *NewSet()
		clone.Frozen = s.Frozen
		for item := range c.Thread.Iterate(s) {
			clone.Add(c.Thread, c.Copy(item))
		}
	})
}

func (s *Set) subsetOf(t *Thread, other *Set) bool {
	for item := range t.Iterate(s) {
		if !other.Has(t, item) {
			return false
		}
	}
	return true
}

// combine is s | other, s & other, s - other or s ^ other.
func (s *Set) combine(t *Thread, op Op, other *Set) Value {
	var result *Set
	switch op {
	case Or:
		result = t.SetOf(s)
		result.Update(t, other)
	case And:
		if other.size > s.size {
			result = s.filter(t, other, true)
		} else {
			result = other.filter(t, s, true)
		}
	case Sub:
		result = s.filter(t, other, false)
	case Xor:
		result = t.SetOf(other)
		for item := range t.Iterate(s) {
			if !result.Discard(t, item) {
				result.Add(t, item)
			}
		}
	default:
		return nil
	}
	result.Frozen = s.Frozen
	return result
}

func (s *Set) filter(t *Thread, other *Set, inOther bool) *Set {
	result := NewSet()
	for item := range t.Iterate(s) {
		if other.Has(t, item) == inOther {
			result.Add(t, item)
		}
	}
	return result
}
