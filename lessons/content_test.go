package lessons_test

import (
	"testing"

	"stagecraft/content"
	"stagecraft/lessons"
)

func TestBundledLessonsAreSound(t *testing.T) {
	for _, problem := range lessons.Check(t.Context(), content.Pack()) {
		t.Error(problem)
	}
}
