package python

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Numbers hash to their value modulo this prime, so that equal numbers of any type agree.
const hashModulus = 1<<61 - 1

// Hash is hash(v) as CPython 3.11 computes it under PYTHONHASHSEED=0.
func (t *Thread) Hash(v Value) int64 {
	if h := t.rawHash(v); h != -1 {
		return h
	}
	return -2 // CPython keeps -1 to signal an error
}

func (t *Thread) rawHash(v Value) int64 {
	switch v := v.(type) {
	case Int:
		return int64(v) % hashModulus
	case Str:
		t.Scan(len(v))
		return HashBytes(v.codeUnits())
	case Tuple:
		return t.hashTuple(v)
	case Bool:
		return int64(v.int())
	case Float:
		return hashFloat(float64(v))
	case BigInt:
		return HashRatio(v.Int, big.NewInt(1))
	case Bytes:
		return HashBytes(string(v))
	case *Set:
		if v.Frozen {
			return v.hash()
		}
		panic(unhashable(v))
	case *List, *Dict, *Slice, ByteArray:
		panic(unhashable(v))
	}
	return t.hashObject(v)
}

func unhashable(v Value) error { return TypeError.Errorf("unhashable type: '%s'", TypeName(v)) }

func (t *Thread) hashObject(v Value) int64 {
	if v.Class().Lookup("__hash__") == None {
		panic(unhashable(v))
	}
	if h := t.special(v, "__hash__"); h != nil {
		if n, ok := h.(Int); ok {
			return int64(n)
		}
		return t.Hash(NewInt(ToBig(h)))
	}
	if inner := unwrapOnce(v); inner != nil {
		return t.Hash(inner)
	}
	// CPython hashes the address. A serial number gives every run the same order.
	if object, ok := v.(*Instance); ok {
		return object.id
	}
	return HashBytes(TypeName(v))
}

// hashTuple is CPython's variant of xxHash.
func (t *Thread) hashTuple(items Tuple) int64 {
	const prime1, prime2, prime5 uint64 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.Enter()
	t.Step(len(items))
	h := prime5
	for _, item := range items {
		h = bits.RotateLeft64(h+uint64(t.Hash(item))*prime2, 31) * prime1
	}
	t.Leave()
	return int64(h + (uint64(len(items)) ^ prime5 ^ 3527539))
}

func (s *Set) hash() int64 {
	var h uint64
	for _, slot := range s.table {
		if item := uint64(slot.hash); slot.key != nil {
			h ^= (item ^ 89869747 ^ item<<16) * 3644798167
		}
	}
	h ^= uint64(s.size+1) * 1927868237
	h ^= h>>11 ^ h>>25
	return int64(h*69069 + 907133923)
}

func hashFloat(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case math.IsInf(f, 0):
		return int64(math.Copysign(314159, f))
	}
	// Multiplying by 2 modulo 2^61-1 rotates the 61 bits.
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa, shift := uint64(fraction*(1<<53)), ((exponent-53)%61+61)%61
	h := int64(mantissa<<shift&hashModulus | mantissa>>(61-shift))
	if f < 0 {
		return -h
	}
	return h
}

// HashRatio is the hash of any number equal to numerator / denominator.
func HashRatio(numerator, denominator *big.Int) int64 {
	modulus := big.NewInt(hashModulus)
	h := new(big.Int).ModInverse(denominator, modulus)
	return h.Rem(h.Mul(h, numerator), modulus).Int64()
}

// codeUnits lays s out as CPython stores it: one, two or four bytes for each
// character, as the widest needs.
func (s Str) codeUnits() string {
	if s.isASCII() {
		return string(s)
	}
	runes, width := []rune(s), 4
	if widest := slices.Max(runes); widest <= 0xff {
		width = 1
	} else if widest <= 0xffff {
		width = 2
	}
	var units []byte
	for _, r := range runes {
		units = binary.LittleEndian.AppendUint32(units, uint32(r))[:len(units)+width]
	}
	return string(units)
}

// HashBytes is the hash of a bytes object: SipHash-1-3 with a key of zero.
func HashBytes(data string) int64 {
	if data == "" {
		return 0
	}
	s := sipState{0x736f6d6570736575, 0x646f72616e646f6d, 0x6c7967656e657261, 0x7465646279746573}
	last := uint64(len(data)) << 56
	for ; len(data) >= 8; data = data[8:] {
		s.absorb(binary.LittleEndian.Uint64([]byte(data[:8])))
	}
	for i := range len(data) {
		last |= uint64(data[i]) << (8 * i)
	}
	s.absorb(last)
	s.v2 ^= 0xff
	for range 3 {
		s.round()
	}
	return int64(s.v0 ^ s.v1 ^ s.v2 ^ s.v3)
}

type sipState struct{ v0, v1, v2, v3 uint64 }

func (s *sipState) absorb(word uint64) {
	s.v3 ^= word
	s.round()
	s.v0 ^= word
}

func (s *sipState) round() {
	s.v0 += s.v1
	s.v2 += s.v3
	s.v1 = bits.RotateLeft64(s.v1, 13) ^ s.v0
	s.v3 = bits.RotateLeft64(s.v3, 16) ^ s.v2
	s.v0 = bits.RotateLeft64(s.v0, 32)
	s.v2 += s.v1
	s.v0 += s.v3
	s.v1 = bits.RotateLeft64(s.v1, 17) ^ s.v2
	s.v3 = bits.RotateLeft64(s.v3, 21) ^ s.v0
	s.v2 = bits.RotateLeft64(s.v2, 32)
}
