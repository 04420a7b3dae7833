package random

import (
	"math/big"
	"math/bits"
)

const stateWords = 624

// A twister is the Mersenne Twister MT19937, seeded and read as CPython does.
type twister struct {
	state [stateWords]uint32
	next  int
}

func (g *twister) seed(n *big.Int) {
	var key []uint32
	for rest := new(big.Int).Abs(n); len(key) == 0 || rest.Sign() > 0; rest.Rsh(rest, 32) {
		key = append(key, uint32(new(big.Int).And(rest, big.NewInt(1<<32-1)).Uint64()))
	}
	s := &g.state
	s[0] = 19650218
	spread := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	for i := 1; i < stateWords; i++ {
		s[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	stir := func(factor, addend uint32) {
		s[i] = (s[i] ^ spread(i)*factor) + addend
		if i++; i == stateWords {
			s[0], i = s[stateWords-1], 1
		}
	}
	for k := range max(stateWords, len(key)) {
		stir(1664525, key[k%len(key)]+uint32(k%len(key)))
	}
	for range stateWords - 1 {
		stir(1566083941, -uint32(i))
	}
	s[0], g.next = 1<<31, 0
}

// word advances one place of the state, which gives the same stream as renewing all of it at once.
func (g *twister) word() uint32 {
	s, i := &g.state, g.next
	g.next = (i + 1) % stateWords
	y := s[i]&(1<<31) | s[g.next]&(1<<31-1)
	s[i] = s[(i+397)%stateWords] ^ y>>1 ^ y&1*0x9908b0df
	y = s[i]
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (g *twister) float() float64 {
	high := uint64(g.word() >> 5)
	return float64(high<<26|uint64(g.word()>>6)) / (1 << 53)
}

// bits draws up to 64 bits.
func (g *twister) bits(n int) uint64 {
	if n <= 32 {
		return uint64(g.word() >> (32 - n))
	}
	low := uint64(g.word())
	return low | g.bits(n-32)<<32
}

func (g *twister) below(n int) int { return int(g.belowWide(uint64(n))) }

func (g *twister) belowWide(n uint64) uint64 {
	for {
		if r := g.bits(bits.Len64(n)); r < n {
			return r
		}
	}
}
