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
	"stagecraft/engine/internal/sparkerr"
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

// compile lists a script's statements in order. All Python cells are compiled
// as one text, so they share their globals, and a syntax error runs nothing.
func (r *runner) compile(script Script) ([]statement, *trace.Error) {
	text, err := script.Listing()
	if err == nil && len(text) > maxScriptBytes {
		err = sparkerr.Limit("the limit of %d MB for a script was passed", maxScriptBytes>>20)
	}
	if err != nil {
		return nil, describe(err, 0)
	}
	language := paste.Python
	if script.hasExtension(".sql") {
		language = paste.SQL
	}
	var statements []statement
	var code strings.Builder
	line := 1
	for _, cell := range paste.Cells(text, language) {
		switch cell.Language {
		case paste.Python:
			code.WriteString(strings.Repeat("\n", cell.Line-line) + cell.Text)
			line = cell.Line + strings.Count(cell.Text, "\n")
		case paste.SQL:
			for _, piece := range sql.SplitStatements(cell.Text) {
				statements = append(statements, statement{cell.Line + piece.Line - 1, func() { python.Check(r.runSQL(piece.Text)) }})
			}
		case paste.Foreign:
			refusal := sparkerr.Unsupported("the notebook command %s", strings.Fields(cell.Text)[0])
			statements = append(statements, statement{cell.Line, func() { python.Check(refusal) }})
		}
	}
	compiled, failure := r.compilePython(code.String())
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
	} else {
		shown, err = result.Show("show", session.DefaultShow)
	}
	if err == nil {
		_, err = fmt.Fprintln(&r.output, shown)
	}
	return err
}
