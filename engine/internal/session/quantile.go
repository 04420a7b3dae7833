package session

import (
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/functions"
	"stagecraft/engine/internal/rdd"
	"stagecraft/engine/internal/scheduler"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/types"
	"stagecraft/engine/trace"
)

// maxFlatAggregate is the most partitions that Spark's treeAggregate merges on the driver, without a shuffle.
const maxFlatAggregate = 5

// ApproxQuantiles gives the quantiles of each named column. Each task sums up
// its partition in a sketch, the one behind percentile_approx, and the driver merges them.
func (d *Dataset) ApproxQuantiles(names []string, probabilities []float64, relativeError float64) ([][]any, error) {
	columns, err := d.numericColumns("approxQuantile", names)
	if err != nil {
		return nil, err
	}
	sketch, err := quantileSketch(probabilities, relativeError)
	if err != nil {
		return nil, err
	}
	doubles, _ := expr.MapList(columns, func(e expr.Expr) expr.Expr { return castTo(e, types.Double) })
	selected, err := d.Select(doubles...)
	if err != nil {
		return nil, err
	}
	rows, err := selected.RDD("approxQuantile")
	if err != nil {
		return nil, err
	}
	if rows.Partitions > maxFlatAggregate {
		return nil, sparkerr.Unsupported("approxQuantile over more than %d partitions; percentile_approx has no such limit", maxFlatAggregate)
	}
	job := scheduler.Job{Name: "approxQuantile", Why: trace.Because(trace.Action, "approxQuantile returns numbers, not a DataFrame, so it is an action.")}
	partials, err := scheduler.Run(d.session.Scheduler, rows, job, func(_ *rdd.Task, input column.Stream) ([]expr.Accumulator, error) {
		return sketchColumns(sketch, len(names), input)
	})
	if err != nil {
		return nil, err
	}
	quantiles := make([][]any, len(names))
	for i := range quantiles {
		merged := newAccumulator(sketch)
		for _, partial := range partials {
			if err := merged.Merge([]int32{0}, partial[i].Buffers()); err != nil {
				return nil, err
			}
		}
		quantiles[i], _ = merged.Value(0).([]any)
	}
	return quantiles, nil
}

func quantileSketch(probabilities []float64, relativeError float64) (*expr.Call, error) {
	wanted := make([]any, len(probabilities))
	for i, p := range probabilities {
		wanted[i] = p
	}
	call, err := functions.Resolve("percentile_approx", []expr.Expr{
		&expr.Attribute{DataType: types.Double, MayBeNull: true},
		&expr.Literal{Value: wanted, DataType: types.Array(types.Double, false)},
		expr.Int(int(min(math.Round(1/relativeError), math.MaxInt32))),
	})
	if err != nil {
		return nil, err
	}
	return call.(*expr.Call), nil
}

func newAccumulator(call *expr.Call) expr.Accumulator {
	accumulator := call.Fn.NewAccumulator(call.Args)
	accumulator.Grow(1)
	return accumulator
}

func sketchColumns(sketch *expr.Call, columns int, input column.Stream) ([]expr.Accumulator, error) {
	sketches := make([]expr.Accumulator, columns)
	for i := range sketches {
		sketches[i] = newAccumulator(sketch)
	}
	for batch, err := range input {
		if err != nil {
			return nil, err
		}
		for i, values := range batch.Columns {
			if err := sketches[i].Update(make([]int32, values.Len()), []arrow.Array{values}); err != nil {
				return nil, err
			}
		}
	}
	return sketches, nil
}
