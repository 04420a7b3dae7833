package functions

import (
	"math/big"
	"slices"

	"stagecraft/engine/internal/cast"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/sparkerr"
)

// tryFunctions give null where integer arithmetic would wrap around.
func tryFunctions() []*function {
	return slices.Concat(trying("try_add", "+", (*big.Int).Add), trying("try_subtract", "-", (*big.Int).Sub), trying("try_multiply", "*", (*big.Int).Mul))
}

func trying(name, operator string, exact func(z, x, y *big.Int) *big.Int) []*function {
	checked := &function{name: "try " + operator, label: operator, internal: true, takes: "integral, integral", coerce: widen, text: infix, nullable: always,
		kernel: boxed(func(call *expr.Call, a []any) (any, error) {
			n := exact(new(big.Int), big.NewInt(cast.Int64(a[0])), big.NewInt(cast.Int64(a[1])))
			result := cast.Integral(n.Int64(), call.Type())
			return orNull(result, n.IsInt64() && cast.Int64(result) == n.Int64()), nil
		})}
	return []*function{checked, {name: name, python: "left, right", takes: "any, any",
		coerce: func(a []expr.Expr) ([]expr.Expr, error) {
			if a[0].Type().IsInterval() && a[1].Type().IsInterval() {
				return nil, sparkerr.Unsupported("%s of two intervals", name)
			}
			return a, nil
		},
		replace: func(a []expr.Expr) expr.Expr {
			if a[0].Type().IsIntegral() && a[1].Type().IsIntegral() {
				return expr.Invoke(checked.name, a...)
			}
			return expr.Invoke(operator, a...)
		}}}
}
