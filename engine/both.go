package engine

import (
	"context"

	"stagecraft/engine/trace"
)

// RunBoth runs a script with AQE off and then on. Both runs start from the same
// files, and only the second one's writes reach the disk.
func RunBoth(ctx context.Context, script Script, options Options) trace.Pair {
	off, on := options, options
	off.AQE, off.DiscardWrites, on.AQE = false, true, true
	return trace.Pair{Off: Run(ctx, script, off), On: Run(ctx, script, on)}
}
