// Package shuffle moves a DataFrame's rows from map tasks to reducers. It
// answers to ShuffleExchangeExec, its writer and ShuffledRowRDD.
//
// The rows stay in columns. But AQE decides by the sizes of Spark's blocks, so
// each block is also measured as Spark would write it: UnsafeRows under LZ4.
package shuffle

import (
	"slices"

	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/rdd"
	"stagecraft/engine/internal/types"
	"stagecraft/engine/internal/unsaferow"
)

// runRows is how many rows a map task groups by reducer at a time: few enough for the
// processor's cache, and enough to leave each of 200 reducers a piece worth reading.
const runRows = 32 * column.BatchRows

// A run is some of a map task's rows, grouped by reducer.
type run struct {
	rows *column.Batch
	// starts has the first row of each reducer, and then the number of rows.
	starts []int32
}

// A mapOutput is all that one map task wrote.
type mapOutput struct {
	schema []*types.Type
	runs   []run
}

// A block is one reducer's share of a map output.
type block struct {
	*mapOutput
	reducer int
}

// New adds a shuffle of parent, whose columns have the given types.
func New(g *rdd.Graph, parent *rdd.RDD[*column.Batch], p Partitioner, schema []*types.Type) *rdd.Shuffle {
	return rdd.NewShuffle(g, parent.Node, p.partitions, func(task *rdd.Task, partition int) ([]rdd.Block, error) {
		input := parent.Iterate(task, partition)
		if p.prepare != nil {
			input = p.prepare(task, partition, input)
		}
		w := writer{output: &mapOutput{schema: schema}, reducers: p.partitions}
		if p.partitions > 1 {
			var err error
			if w.route, err = p.bind(partition); err != nil {
				return nil, err
			}
		}
		if err := column.Each(input, w.add); err != nil {
			return nil, err
		}
		w.flush()
		return w.output.blocks(task, p.partitions)
	})
}

type writer struct {
	output   *mapOutput
	reducers int
	route    router
	// held is the rows of the next run, and targets their reducers.
	held    []*column.Batch
	targets []int32
}

func (w *writer) add(b *column.Batch) error {
	before := len(w.targets)
	w.held, w.targets = append(w.held, b), slices.Grow(w.targets, b.Len)[:before+b.Len]
	if w.route != nil {
		if err := w.route(b, w.targets[before:]); err != nil {
			return err
		}
	}
	if len(w.targets) >= runRows {
		w.flush()
	}
	return nil
}

// flush groups the held rows by a counting sort, which keeps their order within a reducer.
func (w *writer) flush() {
	if len(w.targets) == 0 {
		return
	}
	r := run{rows: column.Concat(w.output.schema, w.held), starts: make([]int32, w.reducers+1)}
	for _, target := range w.targets {
		r.starts[target+1]++
	}
	for i := range w.reducers {
		r.starts[i+1] += r.starts[i]
	}
	if w.reducers > 1 {
		next, order := slices.Clone(r.starts), make([]int32, len(w.targets))
		for row, target := range w.targets {
			order[next[target]] = int32(row)
			next[target]++
		}
		r.rows = r.rows.Take(order)
	}
	w.output.runs = append(w.output.runs, r)
	w.held, w.targets = nil, w.targets[:0]
}

// blocks counts and measures what each reducer gets.
func (o *mapOutput) blocks(task *rdd.Task, reducers int) ([]rdd.Block, error) {
	blocks := make([]rdd.Block, reducers)
	if o.runs == nil {
		return blocks, nil
	}
	layouts := make([]*unsaferow.Rows, len(o.runs))
	for i, r := range o.runs {
		layouts[i] = unsaferow.Of(o.schema, r.rows.Columns)
	}
	m := meters.Get().(*meter)
	defer meters.Put(m)
	for reducer := range blocks {
		b := &blocks[reducer]
		for i, r := range o.runs {
			from, to := int(r.starts[reducer]), int(r.starts[reducer+1])
			b.Records += int64(to - from)
			b.DataSize += layouts[i].Size(from, to)
			m.write(layouts[i], from, to)
		}
		if b.Records > 0 {
			b.Data, b.Bytes = block{o, reducer}, m.close()
		}
		if err := task.Err(); err != nil {
			return nil, err
		}
	}
	return blocks, nil
}

// Read yields the rows that the mappers wrote for the reducers: mapper by mapper, and within one, reducer by reducer.
func Read(task *rdd.Task, s *rdd.Shuffle, mappers, reducers rdd.Range) column.Stream {
	return column.Produce(task, func(emit column.Sink) error {
		var schema []*types.Type
		var pieces []*column.Batch
		rows := 0
		for _, fetched := range s.Fetch(task, mappers, reducers) {
			b := fetched.Data.(block)
			schema = b.schema
			for _, r := range b.runs {
				piece := r.rows.Slice(int(r.starts[b.reducer]), int(r.starts[b.reducer+1]))
				if pieces, rows = append(pieces, piece), rows+piece.Len; rows < column.BatchRows/8 {
					continue
				}
				if err := column.Concat(schema, pieces).EmitSlices(emit); err != nil {
					return err
				}
				pieces, rows = pieces[:0], 0
			}
		}
		if rows == 0 {
			return nil
		}
		return emit(column.Concat(schema, pieces))
	})
}

// UnsafeSize is the bytes that a batch takes as UnsafeRows.
func UnsafeSize(b *column.Batch, schema []*types.Type) int64 {
	return unsaferow.Of(schema, b.Columns).Size(0, b.Len)
}
