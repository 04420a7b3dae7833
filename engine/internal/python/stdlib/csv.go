package stdlib

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"stagecraft/engine/internal/python"
)

func csvModule(m *python.Module) {
	lazy(m, "DictReader(f, fieldnames=None, *, delimiter=',')", func(t *thread, a args, emit emitter) {
		names := a[1]
		for record := range t.Iterate(t.CallKeywords(t.Attr(m, "reader"), a[:1], []python.Keyword{{Name: "delimiter", Value: a[2]}})) {
			if names == python.None {
				names = record
			} else if t.Len(record) > t.Len(names) {
				panic(refuse("a record with more fields than names in csv.DictReader"))
			} else if !emit(t.Call(python.DictClass, t.CallMethod(t.Import("itertools"), "zip_longest", names, record))) {
				return
			}
		}
	})
	lazy(m, "reader(lines, *, delimiter=',')", func(t *thread, a args, emit emitter) {
		text := t.NewText()
		for line := range t.Iterate(a[0]) {
			text.Add(strings.TrimSuffix(python.ToStr(line), "\n") + "\n")
		}
		reader := csv.NewReader(strings.NewReader(text.String()))
		reader.Comma, _ = utf8.DecodeRuneInString(a.Str(1))
		reader.FieldsPerRecord, reader.LazyQuotes = -1, true
		for {
			fields, err := reader.Read()
			if errors.Is(err, io.EOF) || !emit(python.Strings(python.Must(fields, err))) {
				return
			}
		}
	})
}
