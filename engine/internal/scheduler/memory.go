package scheduler

import (
	"context"
	"runtime"
	"runtime/metrics"
	"time"

	"stagecraft/engine/internal/sparkerr"
)

const (
	// storeBudget is how much of shuffles and caches stays in memory. The rest spills to disk.
	storeBudget = 512 << 20
	// defaultMemoryLimit bounds what cannot spill: a partition that is sorted or
	// hashed, a broadcast, and the rows that an action collects.
	defaultMemoryLimit = 3 << 30
)

// watchMemory gives a context that ends, with a LimitError as its cause, once the heap passes the limit.
func (s *Scheduler) watchMemory() (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(s.ctx)
	go func() {
		ticker := time.NewTicker(50 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				if s.overMemoryLimit() {
					cancel(sparkerr.Limit("the run needs more than the memory limit of %d MiB; "+
						"collect fewer rows, or spread a sort, join or aggregate over more partitions", s.memoryLimit>>20))
				}
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

func (s *Scheduler) overMemoryLimit() bool {
	if heapBytes() <= s.memoryLimit {
		return false
	}
	runtime.GC() // much of it may be garbage
	return heapBytes() > s.memoryLimit
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
