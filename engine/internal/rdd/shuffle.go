package rdd

// A Block is what one map task wrote for one reducer.
type Block struct {
	// Data is in whatever form the shuffle's writer and reader agree on.
	Data    any
	Records int64
	// Bytes is the size as written, compressed. DataSize is that of the rows alone, uncompressed.
	Bytes, DataSize int64
}

// A Shuffle is a wide dependency with its map output. It answers to
// ShuffleDependency and MapOutputTracker.
type Shuffle struct {
	ID       int
	Parent   *Node
	Reducers int
	// Write computes one partition of Parent, and returns a block per reducer.
	Write func(task *Task, partition int) ([]Block, error)
	// Output holds the blocks by map task, then by reducer. It is nil until the map stage has run.
	Output [][]Block
	// Job is the ID of the job that wrote Output.
	Job int
}

// NewShuffle adds a shuffle to the graph.
func NewShuffle(g *Graph, parent *Node, reducers int, write func(task *Task, partition int) ([]Block, error)) *Shuffle {
	g.shuffles++
	return &Shuffle{ID: g.shuffles - 1, Parent: parent, Reducers: reducers, Write: write}
}

// A Range is a half-open range of map tasks or of reducers.
type Range struct{ From, To int }

// Mappers is the range of all map tasks.
func (s *Shuffle) Mappers() Range { return Range{To: s.Parent.Partitions} }

// Fetch returns the non-empty blocks in the ranges, mapper by mapper, as a reduce task reads them.
func (s *Shuffle) Fetch(task *Task, mappers, reducers Range) []Block {
	var blocks []Block
	for _, output := range s.Output[mappers.From:mappers.To] {
		for _, block := range output[reducers.From:reducers.To] {
			if block.Records > 0 {
				blocks = append(blocks, block)
				task.Metrics.ShuffleReadRecords += block.Records
				task.Metrics.ShuffleReadBytes += block.Bytes
			}
		}
	}
	return blocks
}
