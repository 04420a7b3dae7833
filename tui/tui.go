// Package tui is all that the terminal shows: the commands and their screens.
package tui

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"stagecraft/tui/internal/command"
)

// Main runs the command line in os.Args, and returns the exit code: 0, 1 for a
// failed script or check, and 2 for wrong usage.
func Main() int {
	// Near this much, Go collects garbage harder, so that a runaway script meets our limits before it fills the machine.
	debug.SetMemoryLimit(1400 << 20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal cancels the run cleanly. A second one ends the program at once.
	context.AfterFunc(ctx, stop)
	return command.Execute(ctx)
}
