package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"stagecraft/engine/internal/paste"
	"stagecraft/engine/internal/python"
	"stagecraft/engine/internal/python/interp"
	"stagecraft/engine/internal/session"
	"stagecraft/engine/internal/sql"
	"stagecraft/engine/trace"
)

// maxScriptBytes bounds a script's code. A notebook's stored outputs don't count.
const maxScriptBytes = 1 << 20

// A statement is one step of a script, in Python or SQL. It raises its error as Python code does.
type statement struct {
	line int
	run  func()
}

// Listing is the text whose lines a Trace counts: the source itself, or a notebook's code cells end to end.
func (s Script) Listing() (string, error) {
	if s.hasExtension(".ipynb") {
		return paste.Notebook(s.Source)
	}
	return s.Source, nil
}

func (s Script) hasExtension(extension string) bool {
	return strings.EqualFold(path.Ext(s.Name), extension)
}

// compile lists a script's statements in order. A syntax error in any Python cell runs nothing.
func (r *runner) compile(script Script) ([]statement, *trace.Error) {
	parts, err := script.split()
	if err != nil {
		return nil, describe(err, 0)
	}
	var statements []statement
	for _, piece := range parts.others {
		statements = append(statements, statement{piece.line, func() {
			python.Check(piece.refusal)
			python.Check(r.runSQL(piece.sql))
		}})
	}
	compiled, failure := r.compilePython(parts.python)
	statements = append(statements, compiled...)
	slices.SortStableFunc(statements, func(a, b statement) int { return cmp.Compare(a.line, b.line) })
	return statements, failure
}

func (r *runner) compilePython(code string) ([]statement, *trace.Error) {
	program, err := interp.Compile(code + "\n")
	if err != nil {
		failure := describe(err, interp.ErrorLine(err))
		if cause := paste.Diagnose(code, failure.Line); cause != "" {
			failure.Message += "; " + cause
		}
		return nil, failure
	}
	for name, value := range r.shell.Globals() {
		program.Define(name, value)
	}
	var statements []statement
	for _, s := range program.Statements {
		statements = append(statements, statement{s.Line, func() { python.Check(s.Run(r.shell.Thread)) }})
	}
	return statements, nil
}

// runSQL runs one statement, and shows its rows if it has any columns. A plan is printed as it is.
func (r *runner) runSQL(text string) error {
	parsed, err := sql.ParseStatement(text)
	if err != nil {
		return err
	}
	result, err := r.session.Execute(parsed)
	if err != nil || len(result.Columns()) == 0 {
		return err
	}
	var shown string
	if _, ok := parsed.(*sql.Explain); ok {
		var rows [][]any
		if rows, err = result.Collect("EXPLAIN"); err == nil {
			shown = rows[0][0].(string)
		}
	} else if r.explainSQL {
		shown, err = result.Explain("query", "simple")
	} else {
		shown, err = result.Show("show", session.DefaultShow)
	}
	if err == nil {
		_, err = fmt.Fprintln(&r.output, shown)
	}
	return err
}
