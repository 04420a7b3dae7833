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
