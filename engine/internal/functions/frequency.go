package functions

import (
	bytes "encoding/binary"
	"math"
	"slices"

	"stagecraft/engine/internal/cast"
	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/lists"
	"stagecraft/engine/internal/types"
)

// frequencyAggregates count how often each value comes.
func frequencyAggregates() []*function {
	return []*function{
		counting(&function{name: "mode", python: "col", takes: "any", flags: bufferOffsets}, mostFrequent),
		counting(&function{
			name: "percentile", python: "col, percentage:lit, frequency=1", takes: "numeric, const any, integral?", flags: bufferOffsets + ", false",
			coerce:     func(args []expr.Expr) ([]expr.Expr, error) { return coercePercentages(append(args, expr.Long(1))[:3]) },
			resultType: func(args []expr.Expr) *types.Type { return perPercentage(args, types.Double) },
		}, percentiles),
		{name: "percentile_cont", internal: true, kind: expr.AggregateFunction, takes: "numeric, const any", replace: renamed("percentile"),
			text: "$0($1, $2, false)", title: "$0($2) WITHIN GROUP (ORDER BY $1)"},
		{name: "median", python: "col", kind: expr.AggregateFunction, takes: "numeric", replace: func(a []expr.Expr) expr.Expr {
			return expr.Invoke("percentile", a[0], &expr.Literal{Value: 0.5, DataType: types.Double})
		}},
	}
}

func counting(f *function, finish func(args []expr.Expr, counts []valueCount) any) *function {
	f.objectBuffer = true
	f.buffer = func(args []expr.Expr) []types.Field {
		return []types.Field{field("buf", types.Array(types.Struct(field("value", args[0].Type()), field("count", types.Long)), false))}
	}
	return withStates(f, func(args []expr.Expr) func() state {
		return func() state { return &frequencies{args: args, finish: finish} }
	})
}

type valueCount struct {
	value any
	count int64
}

// frequencies is laid out as Spark's OpenHashMap is, since mode gives the first of the values that tie.
type frequencies struct {
	args   []expr.Expr
	finish func(args []expr.Expr, counts []valueCount) any
	slots  []valueCount
	size   int
}

func (f *frequencies) update(args []any) {
	if len(args) < 3 {
		f.add(valueCount{args[0], 1})
	} else if args[2] != nil {
		f.add(valueCount{args[0], cast.Int64(args[2])})
	}
}

func (f *frequencies) merge(buffer []any) {
	for _, pair := range buffer[0].([]any) {
		f.add(valueCount{pair.([]any)[0], pair.([]any)[1].(int64)})
	}
}

func (f *frequencies) add(next valueCount) {
	if next.value == nil || next.count <= 0 {
		return
	}
	f.slots = grown(f.slots, 64)
	t, mask := f.args[0].Type(), len(f.slots)-1
	i := int(column.Murmur3Bytes(bytes.LittleEndian.AppendUint32(nil, uint32(javaHashCode(next.value, t))), 0)) & mask
	for step := 1; f.slots[i].value != nil && column.CompareValues(t, f.slots[i].value, next.value) != 0; step++ {
		i = (i + step) & mask
	}
	f.size += oneIf(f.slots[i].value == nil)
	f.slots[i] = valueCount{next.value, f.slots[i].count + next.count}
	if f.size > len(f.slots)*7/10 {
		old := f.slots
		f.slots, f.size = make([]valueCount, 2*len(old)), 0
		for _, entry := range old {
			f.add(entry)
		}
	}
}

func (f *frequencies) counts() []valueCount {
	return slices.DeleteFunc(slices.Clone(f.slots), func(entry valueCount) bool { return entry.value == nil })
}

func (f *frequencies) buffer() []any {
	return []any{lists.Map(f.counts(), func(entry valueCount) any { return []any{entry.value, entry.count} })}
}

func (f *frequencies) result() any {
	if f.size == 0 {
		return nil
	}
	return f.finish(f.args, f.counts())
}

func mostFrequent(_ []expr.Expr, counts []valueCount) any {
	return slices.MaxFunc(counts, func(a, b valueCount) int { return int(a.count - b.count) }).value
}

// coercePercentages checks the second argument: one number from 0 to 1, or an array of them.
func coercePercentages(args []expr.Expr) ([]expr.Expr, error) {
	given, wanted := args[1].Type(), types.Double
	if given.Kind == types.ArrayKind {
		given, wanted = given.Elem, types.Array(types.Double, false)
	}
	if !castsImplicitly(given, types.Double) {
		return nil, wrongType(args, 1, "double")
	}
	args[1] = castTo(args[1], wanted)
	for _, item := range flatten([]any{constantValue(args[1])}) {
		if p, ok := item.(float64); !ok || p < 0 || p > 1 {
			return nil, mismatched("VALUE_OUT_OF_RANGE", "The percentage must be between [0.0, 1.0] (current value = %s).", args[1].SQL())
		}
	}
	return args, nil
}

func perPercentage(args []expr.Expr, t *types.Type) *types.Type {
	if args[1].Type().Kind == types.ArrayKind {
		return types.Array(t, false)
	}
	return t
}

// atPercentages gives one result, or an array if the call has an array of percentages.
func atPercentages(args []expr.Expr, at func(p float64) any) any {
	given := constantValue(args[1])
	if list, ok := given.([]any); ok {
		return lists.Map(list, func(p any) any { return at(p.(float64)) })
	}
	return at(given.(float64))
}

// asDouble reads a number, or the number behind a date or a timestamp.
func asDouble(v any, t *types.Type) float64 {
	if unscaled, ok := v.(decimal); ok {
		return exact(unscaled, t).Float64()
	}
	return cast.Float64(v)
}

// percentiles interpolates between the two values that stand around each position.
func percentiles(args []expr.Expr, counts []valueCount) any {
	t := args[0].Type()
	slices.SortFunc(counts, func(a, b valueCount) int { return column.CompareValues(t, a.value, b.value) })
	running, total := make([]int64, len(counts)), int64(0)
	for i, entry := range counts {
		total += entry.count
		running[i] = total
	}
	valueAtRank := func(rank float64) float64 {
		i, _ := slices.BinarySearch(running, int64(rank)+1)
		return asDouble(counts[i].value, t)
	}
	return atPercentages(args, func(p float64) any {
		position := float64(float64(total-1) * p)
		below, above := math.Floor(position), math.Ceil(position)
		low, high := valueAtRank(below), valueAtRank(above)
		if low == high {
			return low
		}
		return float64((above-position)*low) + float64((position-below)*high)
	})
}
