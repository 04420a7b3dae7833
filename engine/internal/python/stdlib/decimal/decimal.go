// Package decimal is Python's decimal module, for finite numbers in the default context.
package decimal

import (
	"math/big"

	"stagecraft/engine/internal/python"
)

// A Decimal is Unscaled × 10^-Scale.
type Decimal struct {
	Unscaled *big.Int
	Scale    int
}

var decimalClass = python.NewClass("decimal.Decimal")

// Class implements python.Value.
func (Decimal) Class() *python.Class { return decimalClass }
