package functions

import (
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/types"
)

// jsonPathFunctions look into JSON text without a schema.
func jsonPathFunctions() []*function {
	return []*function{
		{name: "get_json_object", python: "col, path:lit", takes: "string, string", nullable: always, nullTolerant: true, kernel: binary(getJSONObject)},
		{name: "json_tuple", python: "col, *fields:lit", kind: expr.GeneratorFunction, takes: "string, string, string...", nullable: never, interpreted: true,
			resultType: func(args []expr.Expr) *types.Type {
				fields := make([]types.Field, len(args)-1)
				for i := range fields {
					fields[i] = field(fmt.Sprint("c", i), types.String)
				}
				return types.Struct(fields...)
			},
			kernel: withNulls(func(_ *expr.Call, a []any) (any, error) {
				object, _ := documentOf[jsonObject](a[0])
				return []any{mapSlice(a[1:], func(name any) any { return asText(object.member(fmt.Sprint(name))) })}, nil
			})},
		{name: "json_array_length", python: "col", takes: "string", returns: types.Int, nullable: always, nullTolerant: true, interpreted: true,
			kernel: unary(func(text any) any {
				array, ok := documentOf[[]any](text)
				return orNull(int32(len(array)), ok)
			})},
		{name: "json_object_keys", python: "col", takes: "string", returns: types.Array(types.String, true), nullable: always, nullTolerant: true, interpreted: true,
			kernel: unary(func(text any) any {
				object, ok := documentOf[jsonObject](text)
				return orNull(mapSlice(object, func(m jsonMember) any { return m.name }), ok)
			})},
	}
}

// documentOf parses a boxed string, and fails unless it holds a T.
func documentOf[T any](value any) (T, bool) {
	text, _ := value.(string)
	document, parsed := parseJSON(text)
	wanted, ok := document.(T)
	return wanted, ok && parsed
}

// stepSyntax matches one step of a path: .name, ['name'], [0] or [*].
var stepSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\.([^.\[]+)|\['([^']+)'\]|\[(\d+|\*)\])`) })

func getJSONObject(text, path string) any {
	document, ok := parseJSON(text)
	if !ok || path == "" || path[0] != '$' {
		return nil
	}
	found, many := follow(document, path[1:])
	switch {
	case len(found) == 0:
		return nil
	case len(found) > 1:
		return asText(found)
	case many || found[0] == nil:
		return jsonText(withJavaNumbers(found[0]))
	}
	return asText(found[0])
}

// follow lists what a path leads to, and says whether it passed a wildcard.
func follow(document any, path string) (found []any, wildcard bool) {
	if path == "" {
		return []any{document}, false
	}
	step := stepSyntax().FindStringSubmatch(path)
	if step == nil {
		return nil, false
	}
	rest := path[len(step[0]):]
	object, _ := document.(jsonObject)
	array, _ := document.([]any)
	if value := object.member(step[1] + step[2]); value != nil && step[3] == "" {
		return follow(value, rest)
	}
	if i, err := strconv.Atoi(step[3]); err == nil && i < len(array) {
		return follow(array[i], rest)
	}
	if step[3] != "*" {
		return nil, false
	}
	for _, item := range array {
		more, _ := follow(item, rest)
		found = append(found, more...)
	}
	return found, true
}
