// Package column holds rows as Arrow arrays, a column at a time, with the
// kernels that move, hash and compare them. It answers to ColumnarBatch.
//
// Arrays live on the Go heap and never change, so nobody retains or releases them.
package column

import (
	"iter"

	"github.com/apache/arrow-go/v18/arrow"
)

// A Batch is an Arrow record batch whose schema is the output of the operator that made it.
type Batch struct {
	Columns []arrow.Array
	// Len stands apart, since count(*) reads batches that have no columns.
	Len int
}

// A Stream is the batches of one partition, in order. It ends at its first error.
type Stream = iter.Seq2[*Batch, error]
