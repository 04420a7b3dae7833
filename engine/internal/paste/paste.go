// Package paste turns code as people have it, copied from a blog, a shell or a
// notebook, into cells of plain Python and SQL. Every line keeps its number.
package paste

import (
	"regexp"
	"slices"
	"strings"
)

// Language is what a cell is written in.
type Language uint8

// The languages. A Foreign cell holds a magic command that the engine cannot run.
const (
	Python Language = iota
	SQL
	Foreign
)

// A Cell is a run of lines in one language.
type Cell struct {
	Language Language
	// Line is the number of the first line of Text.
	Line int
	Text string
}

var (
	cellMarker  = regexp.MustCompile(`^(#|--) ?(COMMAND -+|%%( .*)?|In ?\[[\d ]*\]:)\s*$`)
	magicPrefix = regexp.MustCompile(`^(#|--) MAGIC ?`)
	cellMagic   = regexp.MustCompile(`^%%?(sql|sparksql|python|pyspark|md|md-sandbox|markdown|scala|r|sh|bash|fs|run)(\s+|$)`)
	// These set up a notebook's machine or time a cell, and change nothing that Spark does.
	idleMagic = regexp.MustCompile(`^([!%](pip3?|apt|apt-get|conda) .*|%(matplotlib|load_ext|autoreload|config)\b.*|%%(time|capture)\b.*|%time )`)
	fence     = regexp.MustCompile("^```\\w*\\s*$")
	shellLine = regexp.MustCompile(`^![a-z]`)
	prompt    = regexp.MustCompile(`^(>>>|In \[\d+\]:)( |$)`)
	followOn  = regexp.MustCompile(`^(\.\.\.| +\.\.\.:)( |$)`)
)

// Cells splits a script whose cells are in the given language unless they say otherwise.
func Cells(source string, language Language) []Cell {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\ufeff"))
	lines := stripPrompts(dedent(strings.Split(source, "\n")))
	var cells []Cell
	start, current, prose := 0, language, false
	cut := func(end int, next Language) {
		if text := strings.Join(lines[start:end], "\n"); !prose && strings.TrimSpace(text) != "" {
			cells = append(cells, Cell{Language: current, Line: start + 1, Text: text})
		}
		start, current, prose = end, next, false
	}
	var open nesting
	for i, line := range lines {
		line = magicPrefix.ReplaceAllString(line, "")
		// Inside a string or a bracket, a line that starts with % is Python like any other.
		if lines[i] = line; open.quote != "" || open.brackets > 0 && !cellMarker.MatchString(line) {
			open.read(line)
			continue
		}
		line = idleMagic.ReplaceAllString(fence.ReplaceAllString(line, ""), "")
		lines[i], open = line, nesting{}
		switch magic := cellMagic.FindStringSubmatch(line); {
		case cellMarker.MatchString(line):
			cut(i, language)
			lines[i] = ""
		case prose:
		case magic != nil:
			cut(i, magicLanguage(magic[1]))
			prose = strings.HasPrefix(magic[1], "m")
			if current != Foreign {
				lines[i] = line[len(magic[0]):]
			}
		case current == Python && shellLine.MatchString(line):
			cut(i, Foreign)
		}
		if current == Python && !prose {
			open.read(lines[i])
		}
	}
	cut(len(lines), language)
	return cells
}

// nesting is what the Python lines so far have left open.
type nesting struct {
	quote    string
	brackets int
}

var pythonMark = regexp.MustCompile(`\\.|"""|'''|["'#()\[\]{}]`)

func (n *nesting) read(line string) {
	for _, mark := range pythonMark.FindAllString(line, -1) {
		switch {
		case n.quote != "":
			if strings.HasPrefix(mark, n.quote) {
				n.quote = ""
			}
		case mark == "#":
			return
		case strings.Contains("([{", mark):
			n.brackets++
		case strings.Contains(")]}", mark):
			n.brackets--
		case mark[0] != '\\':
			n.quote = mark
		}
	}
	if len(n.quote) == 1 {
		n.quote = "" // only triple quotes span lines
	}
}

func magicLanguage(name string) Language {
	switch name {
	case "sql", "sparksql":
		return SQL
	case "python", "pyspark":
		return Python
	}
	return Foreign
}

// firstCode is the first line that is neither blank nor a comment.
func firstCode(lines []string) string {
	i := slices.IndexFunc(lines, func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && line[0] != '#'
	})
	if i < 0 {
		return ""
	}
	return lines[i]
}

// dedent takes the first statement's indentation off every line that has it.
func dedent(lines []string) []string {
	first := firstCode(lines)
	indent := strings.TrimSuffix(first, strings.TrimLeft(first, " \t"))
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, indent)
	}
	return lines
}

// stripPrompts keeps what was typed in a shell's transcript, and blanks what was printed.
func stripPrompts(lines []string) []string {
	if !prompt.MatchString(firstCode(lines)) {
		return lines
	}
	typing := false
	for i, line := range lines {
		prefix := prompt.FindString(line)
		if prefix == "" && typing {
			prefix = followOn.FindString(line)
		}
		typing, lines[i] = prefix != "", ""
		if typing {
			lines[i] = line[len(prefix):]
		}
	}
	return lines
}

var scala = regexp.MustCompile(`(?m)^\s*(scala> |// |(val|var) +\(?\w+[^=\n]*= |import (org\.apache\.spark|spark\.implicits)|object \w+.*\{)`)

// CurlyQuotes is the diagnosis of a line of Python or SQL that has them.
const CurlyQuotes = `this line has curly quotes, as web pages and word processors make them: retype them as " or '`

// Diagnose names the likely cause of a syntax error on a line of Python text, or returns "".
func Diagnose(text string, line int) string {
	lines := strings.Split(text, "\n")
	wrong := lines[max(0, min(line, len(lines))-1)]
	switch {
	case scala.MatchString(text):
		return "this looks like Scala, and Stagecraft runs PySpark and Spark SQL"
	case strings.ContainsAny(wrong, "“”‘’"):
		return CurlyQuotes
	case strings.Contains(wrong, "\u00a0"):
		return "this line has no-break spaces, as web pages make them: retype them as plain spaces"
	}
	return ""
}
