package parquet

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"stagecraft/engine/internal/column"
	"stagecraft/engine/internal/source/format"
	"stagecraft/engine/internal/types"
)

// nanColumnsKey lists, in a footer, the columns that hold a NaN. Spark orders NaN
// above every number, and arrow-go leaves it out of a column's min and max.
const nanColumnsKey = "stagecraft.nan.columns"

// A writer cuts row groups and pages where parquet-mr does, since they decide what a later filter can skip.
type writer struct {
	*Format
	file  *file.Writer
	root  *node
	group file.BufferedRowGroupWriter
	// rows counts those of the open row group, whose size is next checked at nextCheck.
	rows, nextCheck int
	nanColumns      []string
}

// chunkWriter is what all of arrow-go's typed column writers can do.
type chunkWriter interface {
	file.ColumnChunkWriter
	FlushCurrentPage() error
	EstimatedBufferedValueBytes() int64
}

func (f *Format) NewWriter(w io.Writer, fields []types.Field) (format.Writer, error) {
	root, err := f.group("spark_schema", parquet.Repetitions.Required, fields)
	if err != nil {
		return nil, err
	}
	layout := schema.NewSchema(root)
	properties := []parquet.WriterProperty{
		parquet.WithVersion(parquet.V1_0), parquet.WithCompression(f.codec.id), parquet.WithRootName(root.Name()),
		parquet.WithDictionaryDefault(f.dictionary), parquet.WithDataPageSize(int64(f.pageSize)), parquet.WithPageIndexEnabled(true),
	}
	for _, leaf := range layout.Columns() {
		// Like parquet-mr, give up a dictionary that doesn't make the first page smaller.
		properties = append(properties, parquet.WithDictionaryCostFallbackFor(leaf.Path(), true))
	}
	// Hiding Close keeps arrow-go from closing the caller's file.
	out, err := file.NewParquetWriterWithError(struct{ io.Writer }{w}, root, file.WithWriterProps(parquet.NewWriterProperties(properties...)))
	if err != nil {
		return nil, err
	}
	described, err := json.Marshal(typeJSON(types.Struct(fields...)))
	return &writer{Format: f, file: out, root: newTree(layout), nextCheck: f.minCheck}, errors.Join(err,
		out.AppendKeyValueMetadata("org.apache.spark.version", "3.5.5"),
		out.AppendKeyValueMetadata("org.apache.spark.sql.parquet.row.metadata", string(described)))
}

func (w *writer) Write(batch *column.Batch) error {
	for from := 0; from < batch.Len; {
		n := min(batch.Len-from, w.nextCheck-w.rows, w.pageRows-w.rows%w.pageRows)
		if err := w.writeRows(batch.Slice(from, from+n)); err != nil {
			return err
		}
		from += n
		if err := w.cut(); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) writeRows(batch *column.Batch) error {
	if w.group == nil {
		w.group = w.file.AppendBufferedRowGroup()
	}
	w.rows += batch.Len
	top := topEntries(batch.Len)
	for i, field := range w.root.children {
		err := shred(field, batch.Columns[i], top, func(leaf *node, values arrow.Array, e entries) error {
			if hasNaN(values) && !slices.Contains(w.nanColumns, leaf.leaf.Path()) {
				w.nanColumns = append(w.nanColumns, leaf.leaf.Path())
			}
			chunk, err := w.group.Column(leaf.index)
			if err != nil {
				return err
			}
			return writeLeaf(chunk, values, e)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// cut ends the pages, or the row group, if it is time. It answers to InternalParquetRecordWriter.
func (w *writer) cut() error {
	size := 0
	for i := range w.file.NumColumns() {
		opened, err := w.group.Column(i)
		if err != nil {
			return err
		}
		chunk := opened.(chunkWriter)
		if w.rows%w.pageRows == 0 {
			if err := chunk.FlushCurrentPage(); err != nil {
				return err
			}
		}
		size += int(chunk.TotalBytesWritten() + chunk.TotalCompressedBytes() + chunk.EstimatedBufferedValueBytes())
	}
	if w.rows < w.nextCheck {
		return nil
	}
	rowSize := max(1, size/w.rows)
	if size <= w.blockSize-2*rowSize {
		w.nextCheck = min(max(w.minCheck, w.rows+1, (w.rows+w.blockSize/rowSize)/2), w.rows+w.maxCheck)
		return nil
	}
	group := w.group
	w.group, w.rows, w.nextCheck = nil, 0, min(w.minCheck, w.maxCheck)
	return group.Close()
}

func (w *writer) Close() error {
	if w.nanColumns != nil {
		if err := w.file.AppendKeyValueMetadata(nanColumnsKey, strings.Join(w.nanColumns, "\n")); err != nil {
			return err
		}
	}
	return w.file.Close()
}
