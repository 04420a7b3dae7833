package functions

import "math"

// Go's pow, exp and log10 may be a digit or two off in the last place, and
// show() prints that place. The JVM's are nearly always the closest double, so
// these work with twice the precision and round once.

// A wide number is the unevaluated sum high + low.
type wide struct{ high, low float64 }

var (
	wideLn2  = wide{math.Ln2, 2.3190468138462996e-17}
	wideLn10 = wide{math.Ln10, -2.1707562233822494e-16}
)

func (a wide) plus(b wide) wide {
	sum := a.high + b.high
	fromB := sum - a.high
	return normalized(sum, (a.high-(sum-fromB))+(b.high-fromB)+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return normalized(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	return normalized(quotient, a.plus(b.times(wide{high: -quotient})).high/b.high)
}

func normalized(large, small float64) wide {
	sum := large + small
	return wide{sum, small - (sum - large)}
}

// wideExp takes out a power of two, and sums the Taylor series of the small rest.
func wideExp(x wide) wide {
	twos := math.Round(x.high / math.Ln2)
	rest := x.plus(wideLn2.times(wide{high: -twos}))
	sum := wide{high: 1}
	for n := 17.0; n > 0; n-- {
		sum = sum.times(rest).over(wide{high: n}).plus(wide{high: 1})
	}
	return wide{math.Ldexp(sum.high, int(twos)), math.Ldexp(sum.low, int(twos))}
}

// wideLog improves on math.Log by one step of Newton's method.
func wideLog(x float64) wide {
	guess := math.Log(x)
	return wide{high: guess}.plus(wideExp(wide{high: -guess}).times(wide{high: x}).plus(wide{high: -1}))
}

// ordinary reports whether x is positive and far from overflow and underflow.
func ordinary(x float64) bool { return x > 1e-290 && x < 1e290 }

func exp(x float64) float64 {
	if rough := math.Exp(x); !ordinary(rough) {
		return rough
	}
	return wideExp(wide{high: x}).high
}

func ln(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return wideLog(x).high
}

func log10(x float64) float64 {
	if !ordinary(x) {
		return math.Log10(x)
	}
	return wideLog(x).over(wideLn10).high
}

func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if y == 2 || y == 0.5 || math.IsInf(y, 0) || !ordinary(math.Abs(rough)) || !ordinary(math.Abs(x)) {
		return rough
	}
	return math.Copysign(wideExp(wideLog(math.Abs(x)).times(wide{high: y})).high, rough)
}
