package source

import (
	"errors"
	"testing"

	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/trace"
)

func TestATaskHasAFileLimit(t *testing.T) {
	full := &taskOutput{files: make([]trace.File, maxFilesPerTask)}
	if err := full.create("one-more"); !errors.As(err, new(*sparkerr.LimitError)) {
		t.Errorf("got %v, want the limit", err)
	}
}
