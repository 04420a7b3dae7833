package python

import (
	"strings"
	"testing"
)

func TestTasksShareALimitOfSteps(t *testing.T) {
	defer func() {
		if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), "all its tasks") {
			t.Errorf("got %v, want the limit for all tasks", err)
		}
	}()
	driver := NewThread(t.Context(), Config{})
	for range MaxTotalSteps/MaxSteps + 1 {
		driver.Fork(t.Context()).Step(MaxSteps)
	}
}
