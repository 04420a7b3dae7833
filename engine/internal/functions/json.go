package functions

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"stagecraft/engine/internal/cast"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/types"
)

// jsonFunctions convert between JSON text and typed values. They answer to JacksonParser and JacksonGenerator.
func jsonFunctions() []*function {
	return []*function{
		// The analyzer parses the schema, and passes a null of that type.
		{name: "from_json", python: "col, schema:lit, options:lit?", takes: "string, const any, map?", coerce: checkSchema,
			nullable: always, interpreted: true, print: printFromJSON, kernel: boxed(fromJSON),
			resultType: func(args []expr.Expr) *types.Type { return args[1].Type().AsNullable() }},
		{name: "to_json", python: "col, options:lit?", takes: "struct|array|map, map?", coerce: withoutOptions(1), flags: inUTC,
			returns: types.String, nullable: always, interpreted: true,
			kernel: boxed(func(call *expr.Call, a []any) (any, error) {
				return jsonText(toDocument(a[0], call.Args[0].Type())), nil
			})},
	}
}

func withoutOptions(i int) func([]expr.Expr) ([]expr.Expr, error) {
	return func(args []expr.Expr) ([]expr.Expr, error) {
		if len(args) > i && len(constant[types.MapValue](args[i]).Keys) > 0 {
			return nil, sparkerr.Unsupported("options in from_json and to_json")
		}
		return args[:i], nil
	}
}

func checkSchema(args []expr.Expr) ([]expr.Expr, error) {
	t := args[1].Type()
	if !t.IsNested() || t.Key != nil && t.Key != types.String {
		return nil, mismatched("INVALID_JSON_SCHEMA", "Input schema %q must be a struct, an array or a map with string keys.", t.SQL())
	}
	return withoutOptions(2)(args)
}

func printFromJSON(call *expr.Call, args []string, title bool) string {
	if title && call.Type().Kind == types.MapKind {
		return "entries"
	}
	if title {
		return callText("from_json", args[0])
	}
	schema := mapSlice(call.Type().Fields, types.Field.Scala)
	if call.Type().Kind != types.StructKind {
		schema = []string{call.Type().Scala()}
	}
	return callText("from_json", append(schema, args[0], inUTC)...)
}

// fromJSON is permissive: a struct keeps the fields that fit, and is all nulls for broken text.
func fromJSON(call *expr.Call, a []any) (any, error) {
	text, t := a[0].(string), call.Type()
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	document, ok := parseJSON(text)
	if object, isObject := document.(jsonObject); isObject && t.Kind == types.ArrayKind && t.Elem.Kind == types.StructKind {
		document = []any{object}
	}
	var value any
	if ok {
		value, _ = fromDocument(document, t)
	}
	if value == nil && t.Kind == types.StructKind {
		return make([]any, len(t.Fields)), nil
	}
	return value, nil
}

// fromDocument reads a value of type t. What does not fit is null.
func fromDocument(document any, t *types.Type) (value any, fits bool) {
	if t == types.String || document == nil {
		return asText(document), true
	}
	switch v := document.(type) {
	case bool:
		value = orNull(v, t == types.Boolean)
	case json.Number:
		if whole := !strings.ContainsAny(string(v), ".eE"); t.IsNumeric() && (whole || !t.IsIntegral()) {
			value, _ = cast.Value(string(v), types.String, t)
		} else if seconds, err := v.Int64(); err == nil && t == types.Timestamp {
			value = seconds * 1e6
		}
	case string:
		if isDatetime(t) || t.Kind == types.DecimalKind || t.IsFloating() && (v == "NaN" || strings.HasSuffix(v, "Infinity")) {
			value, _ = cast.Value(v, types.String, t)
		} else if data, err := base64.StdEncoding.DecodeString(v); err == nil && t == types.Binary {
			value = data
		}
	case []any:
		if t.Kind == types.ArrayKind {
			value = orNull(fromDocuments(v, t.Elem))
		}
	case jsonObject:
		value = fromObject(v, t)
	}
	return value, value != nil
}

func fromDocuments(documents []any, t *types.Type) (values []any, fits bool) {
	values = make([]any, len(documents))
	for i, document := range documents {
		if values[i], fits = fromDocument(document, t); !fits {
			return nil, false
		}
	}
	return values, true
}

func fromObject(object jsonObject, t *types.Type) any {
	switch t.Kind {
	case types.StructKind:
		return mapSlice(t.Fields, func(f types.Field) any {
			value, _ := fromDocument(object.member(f.Name), f.Type)
			return value
		})
	case types.MapKind:
		values, fits := fromDocuments(mapSlice(object, func(m jsonMember) any { return m.value }), t.Elem)
		return orNull(types.MapValue{Keys: mapSlice(object, func(m jsonMember) any { return m.name }), Values: values}, fits)
	default:
		return nil
	}
}

// toDocument leaves out the null fields of a struct.
func toDocument(value any, t *types.Type) any {
	if value == nil || t == types.String || t == types.Boolean {
		return value
	}
	object := jsonObject{}
	switch t.Kind {
	case types.ArrayKind:
		return mapSlice(value.([]any), func(item any) any { return toDocument(item, t.Elem) })
	case types.StructKind:
		for i, item := range value.([]any) {
			if item != nil {
				object = append(object, jsonMember{t.Fields[i].Name, toDocument(item, t.Fields[i].Type)})
			}
		}
		return object
	case types.MapKind:
		m := value.(types.MapValue)
		for i, key := range m.Keys {
			object = append(object, jsonMember{cast.ToString(key, storedAs(t.Key)), toDocument(m.Values[i], t.Elem)})
		}
		return object
	case types.TimestampKind:
		return types.TimestampTime(value.(int64)).Format("2006-01-02T15:04:05.000Z")
	case types.BinaryKind:
		return base64.StdEncoding.EncodeToString(value.([]byte))
	default:
		text := cast.ToString(value, t)
		if t.IsNumeric() && json.Valid([]byte(text)) {
			return json.Number(text)
		}
		return text
	}
}
