// Package exercises reads a pack's exercises, runs them, and scores predictions.
//
// An exercise is one Markdown file, exercises/ID.md. Its YAML front matter is
// Meta, and its "## " sections are the parts named below. The Question section
// holds the script, in a python block. The file stores no count: see Fill.
package exercises

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"stagecraft/content"
	"stagecraft/engine"
)

// The sections of an exercise. Only Question and Explanation must be there.
const (
	Question        = "Question"
	Hints           = "Hints"
	Flow            = "Flow"
	Explanation     = "Explanation"
	InSparkUI       = "In the Spark UI"
	InterviewAnswer = "Interview answer"
	Sources         = "Sources"
)

// A Kind says what an exercise asks of the learner.
type Kind string

// Count asks for jobs, stages and tasks. It is the kind of a file that names none.
const Count Kind = "count"

var kinds = []Kind{Count}

// Meta is an exercise's front matter.
type Meta struct {
	Title string `yaml:"title"`
	Kind  Kind   `yaml:"kind"`
	// Order places the exercise in lists; ties go by ID.
	Order int `yaml:"order"`
	// Level runs from 1, first steps, to 3, senior.
	Level  int      `yaml:"level"`
	Topics []string `yaml:"topics"`
	// Lesson is the ID of the lesson that teaches the point.
	Lesson string `yaml:"lesson"`
	// Keys names the columns whose distinct values the question shows.
	Keys []string `yaml:"keys"`
	// Partitions holds Python expressions for DataFrames. The question shows how
	// their rows fall into partitions, so that nobody has to hash keys by hand.
	Partitions []string `yaml:"partitions"`
}

// An Exercise is a script and the words around it.
type Exercise struct {
	ID string
	Meta
	Script engine.Script

	doc  *content.Document
	data fs.FS
}

// Load reads every exercise of a pack, in order. With an error, it still returns the sound ones.
func Load(pack fs.FS) ([]*Exercise, error) {
	names, err := fs.Glob(pack, "exercises/*.md")
	problems := []error{err}
	var all []*Exercise
	for _, name := range names {
		exercise, err := read(pack, name)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		all = append(all, exercise)
	}
	slices.SortStableFunc(all, func(a, b *Exercise) int { return cmp.Compare(a.Order, b.Order) })
	return all, errors.Join(problems...)
}

func read(pack fs.FS, name string) (*Exercise, error) {
	meta := Meta{Kind: Count, Level: 1}
	doc, err := content.Read(pack, name, &meta)
	if err != nil {
		return nil, err
	}
	script := engine.Script{Name: doc.ID + ".py", Source: doc.Section(Question).Code("python")}
	switch {
	case meta.Title == "":
		return nil, doc.Problem(1, "add a title to the front matter")
	case !slices.Contains(kinds, meta.Kind):
		return nil, doc.Problem(1, "change the kind %q to one of %v", meta.Kind, kinds)
	case meta.Level < 1 || meta.Level > 3:
		return nil, doc.Problem(1, "change the level to 1, 2 or 3")
	case script.Source == "":
		return nil, doc.Problem(max(doc.Section(Question).Line, 1), "put the script in a python block under \"## %s\"", Question)
	case doc.Section(Explanation).Prose() == "":
		return nil, doc.Problem(1, "add a section \"## %s\"", Explanation)
	}
	return &Exercise{ID: doc.ID, Meta: meta, Script: script, doc: doc, data: content.DataOf(pack)}, nil
}

// Options are those that the exercise runs under: its pack's data, and no real paths.
func (e *Exercise) Options() engine.Options { return engine.Options{Data: e.data} }

// Prompt is the question's Markdown, without the script.
func (e *Exercise) Prompt() string { return e.doc.Section(Question).Prose() }

var listItem = regexp.MustCompile(`(?m)^(\d+\.|[-*]) +`)

// Items splits a section that is a Markdown list, such as the hints, into its items.
func Items(markdown string) []string {
	var items []string
	for _, item := range listItem.Split(markdown, -1) {
		if item = strings.Join(strings.Fields(item), " "); item != "" {
			items = append(items, item)
		}
	}
	return items
}
