package main

import (
	"bytes"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"time"
)

// A timing is the best time of several runs of a process, and their greatest peak of memory.
type timing struct {
	seconds   float64
	peakBytes int64
	output    []byte
}

func (b bench) once(program string, args ...string) (timing, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = b.dir, &stderr
	start := time.Now()
	output, err := command.Output()
	if err != nil {
		return timing{}, fmt.Errorf("%s %s: %w\n%s%s", program, strings.Join(args, " "), err, output, &stderr)
	}
	return timing{time.Since(start).Seconds(), peakMemory(command.ProcessState), output}, nil
}

// best times the stagecraft binary as a whole process.
func (b bench) best(args ...string) (timing, error) {
	best := timing{seconds: math.Inf(1)}
	for range runs {
		t, err := b.once(b.binary, args...)
		if err != nil {
			return t, err
		}
		best = timing{min(best.seconds, t.seconds), max(best.peakBytes, t.peakBytes), t.output}
	}
	return best, nil
}

func (t timing) peak() string {
	if t.peakBytes == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%d MB", t.peakBytes/1e6)
}
