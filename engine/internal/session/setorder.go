package session

import (
	"math/bits"
	"slices"
	"unicode/utf16"
)

// SetOrder lists names, each once, as a Scala Set does: up to four in the order
// given, and more by their hashes. dropDuplicates passes its columns through
// such a set, and their order decides which partition a row goes to.
func SetOrder(names []string) []string {
	var unique []string
	for _, name := range names {
		if !slices.Contains(unique, name) {
			unique = append(unique, name)
		}
	}
	if len(unique) > 4 {
		slices.SortStableFunc(unique, func(a, b string) int {
			// The set is a trie over five bits of the hash at a time, the lowest first.
			x, y := setHash(a), setHash(b)
			shift := bits.TrailingZeros32(x^y) / 5 * 5
			return int(x>>shift&31) - int(y>>shift&31)
		})
	}
	return unique
}

// StringHash is Java's String.hashCode.
func StringHash(s string) (h uint32) {
	for _, unit := range utf16.Encode([]rune(s)) {
		h = 31*h + uint32(unit)
	}
	return h
}

// setHash stirs a hash as Scala's HashSet does.
func setHash(s string) uint32 {
	h := StringHash(s)
	h += ^(h << 9)
	h ^= h >> 14
	h += h << 4
	return h ^ h>>10
}
