package source

import (
	"iter"

	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/rdd"
	"stagecraft/engine/internal/source/format"
	"stagecraft/engine/internal/source/json"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/types"
)

// ParseStrings is spark.read.json over an RDD, each of whose strings is one record.
func ParseStrings(env Env, spec ReadSpec, lines *rdd.RDD[string]) ([]types.Field, *rdd.RDD[*column.Batch], error) {
	if formatName(spec.Format) != "json" {
		return nil, nil, sparkerr.Unsupported("reading %s from an RDD of strings; write the lines to a file first", spec.Format)
	}
	options := format.NewOptions(spec.Options)
	f := json.New(options, env.Conf)
	schema, err := types.Struct(spec.Schema...).AsNullable().Fields, options.Err()
	if err == nil && spec.Schema == nil {
		schema, err = inferJSONFrom(env, f, lines, func(task *rdd.Task, items iter.Seq2[string, error], use func(*format.Input) error) error {
			return use(env.stringInput(task, items))
		})
	}
	if err != nil {
		return nil, nil, err
	}
	return schema, rdd.MapPartitions(env.Scheduler.Graph, "parse JSON", lines, func(task *rdd.Task, _ int, items iter.Seq2[string, error]) column.Stream {
		return f.Read(env.stringInput(task, items), format.Request{DataSchema: schema, Required: schema})
	}), nil
}

func (e Env) stringInput(task *rdd.Task, items iter.Seq2[string, error]) *format.Input {
	return &format.Input{Split: format.Split{Path: "A string"}, Note: e.noter(task), Given: func(yield func([]byte, error) bool) {
		for item, err := range items {
			if !yield([]byte(item), err) {
				return
			}
		}
	}}
}
