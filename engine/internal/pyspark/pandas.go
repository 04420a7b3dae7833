package pyspark

import (
	"slices"

	"stagecraft/engine/internal/conf"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/pyspark/pyframe"
	py "stagecraft/engine/internal/python"
	"stagecraft/engine/internal/types"
)

// toPandas is a collect. With Arrow it runs the plan as an RDD, so a limit takes no rounds.
func toPandas(t *py.Thread, df *dataFrame, _ py.Args) py.Value {
	var rows py.Value
	if conf.ArrowPySparkEnabled.Get(shellOf(t).session.Conf) {
		rows = t.CallMethod(toRDD(t, df), "collect")
	} else {
		rows = df.rows(t, py.Must(df.Collect("toPandas")))
	}
	frame := pyframe.FromRecords(t, df.Names(), t.Items(rows))
	frame.Unprintable = slices.ContainsFunc(df.Columns(), func(a *expr.Attribute) bool { return a.DataType == types.Float })
	return frame
}

// fromPandas parallelizes the rows like those of a list. With Arrow they stay on the driver, as a local relation.
func fromPandas(t *py.Thread, s *Shell, data *pyframe.Frame, schema py.Value) py.Value {
	if schema == py.None {
		schema = py.Strings(data.Names)
	}
	records := data.Records()
	if !conf.ArrowPySparkEnabled.Get(s.session.Conf) {
		return t.CallMethod(s, "createDataFrame", records, schema)
	}
	layout, convert := recordLayout(t, records, schema, true)
	return frame(s.session.FromRows(layout.Fields, each(records.Items, func(record py.Value) []any {
		present := each(t.Items(record), func(v py.Value) py.Value {
			if py.IsNaN(v) {
				return py.None
			}
			return v
		})
		return convert(t, py.Tuple(present)).(*internalRow).values
	})))
}

func init() { frameMethod("toPandas()", toPandas) }
