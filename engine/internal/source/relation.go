// Package source reads and writes Parquet, CSV, JSON and text, and lists and
// splits files as Spark does. It answers to DataSource and FileFormat.
package source

import "stagecraft/engine/internal/types"

// A Relation is a table of files, listed once. It answers to HadoopFsRelation.
type Relation struct {
	// Format is parquet, csv, json or text.
	Format string
	// Roots are the paths that were asked for, in full.
	Roots []string
	// Options have keys in lower case.
	Options map[string]string
	// DataSchema is what the files hold, and PartitionSchema what their folders' names hold.
	DataSchema, PartitionSchema []types.Field
	Partitions                  []Partition
	// Buckets is nil unless the table is bucketed.
	Buckets *BucketSpec
}

// A Partition is one folder of files, with its value for each partition column.
type Partition struct {
	Values []any
	Files  []File
}

// A File is one data file.
type File struct {
	Path string
	Size int64
}

// A BucketSpec says how a table's rows were hashed into files.
type BucketSpec struct {
	Count                int
	Columns, SortColumns []string
}
