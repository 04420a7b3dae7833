package exec

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/types"
	"stagecraft/engine/internal/unsaferow"
)

// A keyTable numbers distinct keys in the order that it first sees them. Aggregates
// and hash joins keep all else in slices under those numbers, so no key is ever boxed.
// It answers to BytesToBytesMap.
type keyTable interface {
	// insert gives each row the number of its key. Null is a key like any other.
	insert(keys []arrow.Array, ids []int32)
	// find gives absent for an unknown key, and for one with a null in it. Tasks may call it at once.
	find(keys []arrow.Array, ids []int32)
	len() int
}

const absent = -1

func newKeyTable(schema []*types.Type) keyTable {
	if len(schema) == 1 && column.FitsWord(schema[0]) {
		return &wordTable{keyType: schema[0], nullID: absent}
	}
	return &bytesTable{schema: schema, keys: column.NewStringBuilder(0, 0), slots: make([]bytesSlot, minSlots), nullID: absent}
}

const minSlots = 16

// A bytesTable holds one string as it is, and any other key as an UnsafeRow.
// It probes linearly, and stays at most half full.
type bytesTable struct {
	schema []*types.Type
	keys   *column.StringBuilder
	slots  []bytesSlot
	nullID int32
}

// A bytesSlot holds its key's number plus one, so that the zero slot is free.
type bytesSlot struct {
	hash  uint32
	entry int32
}

// hashSeed differs from run to run, which decides nothing but where a key lies.
var hashSeed = maphash.MakeSeed()

func (t *bytesTable) len() int { return len(t.keys.Offsets) - 1 }

// encode gives the rows' keys as bytes, and which of those stand for null.
func (t *bytesTable) encode(keys []arrow.Array, n int) (column.Strings, column.Validity) {
	if len(keys) == 1 && t.schema[0].Kind == types.StringKind {
		return column.StringsOf(keys[0]), column.ValidityOf(keys[0])
	}
	schema, keys := slices.Clone(t.schema), slices.Clone(keys)
	for i, key := range keys {
		if schema[i] == types.Double || schema[i] == types.Float { // equal numbers must have equal bytes
			schema[i], keys[i] = types.Long, column.Wrap(types.Long, column.Words(schema[i], key), column.ValidityOf(key))
		}
	}
	return unsaferow.Of(schema, keys).Encode(n), nil
}

// slot is where key lies, or else where it belongs.
func (t *bytesTable) slot(key []byte) (*bytesSlot, uint32) {
	hash, mask := uint32(maphash.Bytes(hashSeed, key)), uint32(len(t.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		if s := &t.slots[at]; s.entry == 0 || s.hash == hash && bytes.Equal(t.keys.Bytes(int(s.entry-1)), key) {
			return s, hash
		}
	}
}

func (t *bytesTable) insert(keys []arrow.Array, ids []int32) {
	encoded, valid := t.encode(keys, len(ids))
	for i := range ids {
		if !valid.Valid(i) {
			if t.nullID == absent {
				t.nullID = int32(t.len())
				t.keys.EndRow()
			}
			ids[i] = t.nullID
			continue
		}
		s, hash := t.slot(encoded.Bytes(i))
		if s.entry == 0 {
			t.keys.AppendBytes(encoded.Bytes(i))
			*s = bytesSlot{hash, int32(t.len())}
			if 2*t.len() > len(t.slots) {
				t.grow()
			}
		}
		ids[i] = s.entry - 1
	}
}

func (t *bytesTable) grow() {
	old := t.slots
	t.slots = make([]bytesSlot, 4*len(old))
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.entry != 0 {
			at := s.hash & mask
			for t.slots[at].entry != 0 {
				at = (at + 1) & mask
			}
			t.slots[at] = s
		}
	}
}

func (t *bytesTable) find(keys []arrow.Array, ids []int32) {
	encoded, _ := t.encode(keys, len(ids))
	valid := column.AllValid(keys...)
	for i := range ids {
		if ids[i] = absent; valid.Valid(i) {
			s, _ := t.slot(encoded.Bytes(i))
			ids[i] = s.entry - 1
		}
	}
}
