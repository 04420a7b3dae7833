package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagecraft/content"
	"stagecraft/exercises"
)

// TestRecordedExports keeps the cases in testdata/cases/exercises equal to what export prints, so that
// the engine's conformance test speaks of the exercises as they are today. A new exercise may lack its
// cases, since recording needs a real Spark.
func TestRecordedExports(t *testing.T) {
	const dir = "../../../testdata/cases/exercises"
	unclaimed, err := filepath.Glob(dir + "/*.py")
	if err != nil || len(unclaimed) == 0 {
		t.Fatalf("no cases in %s: %v", dir, err)
	}
	all, err := exercises.Load(content.Pack())
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range all {
		if e.Kind != exercises.Count {
			continue
		}
		for _, seed := range []int64{0, 3} {
			path := filepath.Join(dir, fmt.Sprintf("%s-seed%d.py", e.ID, seed))
			unclaimed = slices.DeleteFunc(unclaimed, func(other string) bool { return other == path })
			remedy := fmt.Sprintf("write 'stagecraft export %s --seed %d' to it, and record it", e.ID, seed)
			recorded, err := os.ReadFile(path)
			if errors.Is(err, fs.ErrNotExist) {
				t.Logf("%s is missing: %s", path, remedy)
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			run, err := e.Variant(seed).Run(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			if script, err := exported(run, 0, false); err != nil {
				t.Error(err)
			} else if belowTitle(script) != belowTitle(string(recorded)) {
				t.Errorf("%s is out of date: %s", path, remedy)
			}
		}
	}
	for _, path := range unclaimed {
		t.Errorf("%s belongs to no counting exercise: remove it, with its recording", path)
	}
}

// belowTitle drops the comment on the first line, so that a new title needs no new recording.
func belowTitle(script string) string {
	_, rest, _ := strings.Cut(script, "\n")
	return rest
}
