package functions

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stagecraft/engine/internal/types"
)

// A JSON document is held as nil, bool, string, json.Number, []any or jsonObject.
// Go's maps would lose the order of the members.
type jsonObject []jsonMember

type jsonMember struct {
	name  string
	value any
}

// maxJSONDepth is the nesting at which Spark's parser gives up too.
const maxJSONDepth = 1000

// parseJSON reads the first document of text.
func parseJSON(text string) (document any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(withDoubleQuotes(text)))
	decoder.UseNumber()
	return readJSON(decoder, 0)
}

// withDoubleQuotes respells 'strings', which Spark allows in JSON.
func withDoubleQuotes(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	var out strings.Builder
	var quote rune
	escaped := false
	for _, r := range text {
		switch {
		case escaped && r == '\'':
			out.WriteString("u0027")
		case !escaped && (r == quote || quote == 0 && (r == '\'' || r == '"')):
			quote ^= r
			out.WriteByte('"')
		case !escaped && r == '"':
			out.WriteString(`\"`)
		default:
			out.WriteRune(r)
		}
		escaped = !escaped && r == '\\'
	}
	return out.String()
}

func readJSON(decoder *json.Decoder, depth int) (any, bool) {
	token, err := decoder.Token()
	if _, opens := token.(json.Delim); !opens || depth > maxJSONDepth {
		return token, err == nil && !opens
	}
	values := []any{}
	for decoder.More() {
		value, ok := readJSON(decoder, depth+1)
		if !ok {
			return nil, false
		}
		values = append(values, value)
	}
	if _, err = decoder.Token(); err != nil || token == json.Delim('[') {
		return values, err == nil
	}
	object := jsonObject{}
	for pair := range slices.Chunk(values, 2) {
		object = append(object, jsonMember{pair[0].(string), pair[1]})
	}
	return object, true
}

// member is the last value of that name, or nil.
func (o jsonObject) member(name string) (value any) {
	for _, m := range o {
		if m.name == name {
			value = m.value
		}
	}
	return value
}

// jsonText prints a document without spaces.
func jsonText(document any) string {
	switch v := document.(type) {
	case nil:
		return "null"
	case string:
		return quoteJSON(v)
	case []any:
		return "[" + strings.Join(mapSlice(v, jsonText), ",") + "]"
	case jsonObject:
		return "{" + strings.Join(mapSlice(v, func(m jsonMember) string { return quoteJSON(m.name) + ":" + jsonText(m.value) }), ",") + "}"
	}
	return fmt.Sprint(document)
}

// asText is a string's content, and any other document as Jackson copies it, with its fractions read as doubles.
func asText(document any) any {
	if _, isString := document.(string); isString || document == nil {
		return document
	}
	return jsonText(withJavaNumbers(document))
}

func withJavaNumbers(document any) any {
	switch v := document.(type) {
	case json.Number:
		if f, err := strconv.ParseFloat(string(v), 64); err == nil && strings.ContainsAny(string(v), ".eE") {
			return json.Number(types.FormatDouble(f))
		}
	case []any:
		return mapSlice(v, withJavaNumbers)
	case jsonObject:
		return jsonObject(mapSlice(v, func(m jsonMember) jsonMember { return jsonMember{m.name, withJavaNumbers(m.value)} }))
	}
	return document
}

func quoteJSON(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // A string always encodes, and a Builder takes every write.
	return strings.TrimSuffix(out.String(), "\n")
}
