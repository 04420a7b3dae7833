package exec

import (
	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/rdd"
	"stagecraft/engine/internal/sorting"
)

// Sort orders the rows of a partition. Rows that tie keep their order.
func Sort(order []expr.Expr, input expr.Attributes) Operator {
	return operator(func(task *rdd.Task, partition int, in column.Stream, emit column.Sink) error {
		all, err := Gather(input.Types(), in)
		if err != nil || all.Len == 0 {
			return err
		}
		rows, err := sortedRows(task, partition, order, input, all)
		if err != nil {
			return err
		}
		return all.EmitRows(rows, emit)
	})
}

// TopN gives the first n rows in an order, holding few more than that at a time.
// It answers to the work that TakeOrderedAndProjectExec does in each partition.
func TopN(n int, order []expr.Expr, input expr.Attributes) Operator {
	return operator(func(task *rdd.Task, partition int, in column.Stream, emit column.Sink) error {
		var held []*column.Batch
		heldRows := 0
		trim := func() error {
			all := column.Concat(input.Types(), held)
			rows, err := sortedRows(task, partition, order, input, all)
			if err != nil {
				return err
			}
			heldRows = min(n, all.Len)
			held = []*column.Batch{all.Take(rows[:heldRows])}
			return nil
		}
		err := column.Each(in, func(b *column.Batch) error {
			held, heldRows = append(held, b), heldRows+b.Len
			if heldRows/2 > max(n, column.BatchRows) {
				return trim()
			}
			return nil
		})
		if err != nil || heldRows == 0 {
			return err
		}
		if err := trim(); err != nil {
			return err
		}
		return held[0].EmitSlices(emit)
	})
}

func sortedRows(task *rdd.Task, partition int, by []expr.Expr, input expr.Attributes, b *column.Batch) ([]int32, error) {
	order, keys := sorting.OrderOf(by)
	columns, err := evaluate(keys, input, partition, b)
	if err != nil {
		return nil, err
	}
	return order.Rows(task, columns, b.Len)
}
