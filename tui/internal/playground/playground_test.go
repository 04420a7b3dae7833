package playground

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagecraft/content"
	"stagecraft/engine"
	"stagecraft/exercises"
	"stagecraft/exercises/progress"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
	}
}

func TestSavingSparesWhatOthersWrote(t *testing.T) {
	t.Chdir(t.TempDir())
	file, err := Open("job.py")
	must(t, err)
	must(t, errors.Join(file.Save("one"), file.Save("two")))
	holds(t, "job.py", "two")
	write(t, "job.py", "theirs")
	if err := file.Save("three"); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	if _, err := Create("job.py", "four"); err == nil {
		t.Error("Create replaced a file")
	}
	holds(t, "job.py", "theirs")
}

func TestSavingKeepsALinkAndItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real.py", []byte("one"), 0o750))
	if err := os.Symlink("real.py", "link.py"); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat("real.py")
	file, err := Open("link.py")
	must(t, err)
	must(t, file.Save("two"))
	holds(t, "real.py", "two")
	if after, _ := os.Stat("real.py"); after.Mode() != before.Mode() {
		t.Errorf("the mode is %v, and was %v", after.Mode(), before.Mode())
	}
}

func TestANotebookIsNeverOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	const notebook = `{"cells": [{"cell_type": "code", "source": ["print(1)"]}]}`
	write(t, "a.ipynb", notebook)
	file, err := Open("a.ipynb")
	must(t, err)
	if _, err := Create("b.ipynb", file.Text); err == nil || file.Save("print(2)") == nil || !strings.HasSuffix(file.Text, "\nprint(1)\n") {
		t.Errorf("text was saved as a notebook, or %q is not its code", file.Text)
	}
	holds(t, "a.ipynb", notebook)
}

func TestPollWaitsForAFileToRest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "job.py")
	file, err := Open(path)
	must(t, err)
	var got []bool
	for _, text := range []string{"half", "half and the rest", "", ""} {
		if text != "" {
			write(t, path, text)
		}
		got = append(got, file.Poll())
	}
	if !slices.Equal(got, []bool{false, false, true, false}) {
		t.Errorf("got %v", got)
	}
}

func TestTwoPlaygroundsLoseNoDraft(t *testing.T) {
	store := progress.InMemory()
	defer store.Close()
	first, _, _ := OpenSlot(store, "")
	second, _, _ := OpenSlot(store, "")
	first.Keep(Draft{SQL: true, Text: "SELECT\n1"})
	second.Keep(Draft{Text: "a"})
	second.Keep(Draft{Text: "ab"})
	if _, draft, _ := OpenSlot(store, ""); draft.Text != "ab" || !slices.Equal(Shelf(store), []Draft{{SQL: true, Text: "SELECT\n1"}}) {
		t.Errorf("the draft is %v, and the shelf %v", draft, Shelf(store))
	}
}

func TestEveryDatasetCanBeRead(t *testing.T) {
	datasets, err := Datasets(t.Context(), content.Data())
	if must(t, err); len(datasets) == 0 {
		t.Fatal("no datasets")
	}
	for _, d := range datasets {
		if d.Err != nil || d.Rows == 0 || len(d.Sample[0]) != len(d.Columns) {
			t.Errorf("%+v", d)
		}
		if err := engine.Run(t.Context(), engine.Script{Name: "a.sql", Source: d.Read(true)}, engine.Options{Data: content.Data()}).Err(); err != nil {
			t.Errorf("%s: %+v", d.Read(true), err)
		}
	}
}

func TestSavedExercisesPassTheCheck(t *testing.T) {
	dir := t.TempDir()
	pack, options := filepath.Join(dir, "packs", "mine"), engine.Options{Data: content.Data(), Dir: dir}
	for _, name := range []string{"own.csv", "logs/a.csv", "logs/private.txt"} {
		write(t, filepath.Join(dir, name), "a\n1\n")
	}
	const own = `spark.read.csv("own.csv").union(spark.read.csv('logs/*.csv')).show()`
	const writes = "spark.range(3).write.mode('overwrite').parquet('out')\nspark.read.parquet('out').show()"
	engine.Run(t.Context(), engine.Script{Source: writes}, options)
	for _, c := range []struct {
		title, name, source string
		copied              int
	}{
		{`Python: "one"`, "a.py", PythonStarter.Text, 0},
		{"SQL", "a.sql", SQLStarter.Text, 0},
		{"No job", "a.py", "print('''\r\n```\r\n## Hints\r\n{{off.jobs}}''')", 0},
		{"Reads what it wrote", "a.py", writes, 0},
		{"Own files", "a.py", own, 2},
		{"Own files again", "a.py", own, 0},
	} {
		if saved, err := SaveExercise(t.Context(), pack, c.title, engine.Script{Name: c.name, Source: c.source}, options); err != nil || len(saved.Copied) != c.copied {
			t.Errorf("%s: %+v, %v", c.title, saved, err)
		}
	}
	must(t, errors.Join(exercises.Check(t.Context(), content.WithBundledData(os.DirFS(pack)))...))
	if _, err := os.Stat(filepath.Join(pack, "data/logs/private.txt")); err == nil {
		t.Error("a file that the script does not read went into the pack")
	}
}

func TestAnExerciseThatCannotBeSavedLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "own.csv"), "a\n")
	write(t, filepath.Join(dir, "pack/exercises/taken.md"), "mine")
	for _, c := range [][3]string{
		{"Taken", `spark.read.csv("own.csv").show()`, "no file is ever replaced"},
		{"Fails", "1 / 0", "line 1 fails"},
		{"Computed path", `spark.read.csv("own" + ".csv").show()`, "sees only the pack's data/"},
		{"../..", "1", "a letter or a digit"},
	} {
		_, err := SaveExercise(t.Context(), filepath.Join(dir, "pack"), c[0], engine.Script{Source: c[1]}, engine.Options{Data: content.Data(), Dir: dir})
		if left, _ := filepath.Glob(filepath.Join(dir, "pack/*/*")); err == nil || !strings.Contains(err.Error(), c[2]) || len(left) != 1 {
			t.Errorf("%s: %v, leaving %v", c[0], err, left)
		}
	}
	holds(t, filepath.Join(dir, "pack/exercises/taken.md"), "mine")
}
