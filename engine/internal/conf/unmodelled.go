package conf

import (
	"slices"
	"strings"
)

// fixed holds settings that the engine obeys at one value only, in each of its spellings.
var fixed = map[string][]string{
	"spark.sql.session.timeZone":                      {"UTC", "Etc/UTC", "GMT", "Z", "+00:00"},
	"spark.sql.ansi.enabled":                          {"false"},
	"spark.sql.cbo.enabled":                           {"false"},
	"spark.sql.cbo.joinReorder.enabled":               {"false"},
	"spark.sql.statistics.histogram.enabled":          {"false"},
	"spark.sql.files.ignoreCorruptFiles":              {"false"},
	"spark.sql.files.ignoreMissingFiles":              {"false"},
	"spark.sql.mapKeyDedupPolicy":                     {"EXCEPTION"},
	"spark.sql.optimizer.nestedSchemaPruning.enabled": {"true"},
	"spark.sql.parquet.aggregatePushdown":             {"false"},
	"spark.sql.parquet.binaryAsString":                {"false"},
	"spark.sql.parquet.int96AsTimestamp":              {"true"},
	"spark.sql.parquet.writeLegacyFormat":             {"false"},
	"spark.sql.optimizer.plannedWrite.enabled":        {"true"},
	"spark.sql.inMemoryColumnarStorage.compressed":    {"true"},
	"spark.sql.repl.eagerEval.enabled":                {"false"},
	"spark.sql.retainGroupColumns":                    {"true"},
	"spark.sql.storeAssignmentPolicy":                 {"ANSI"},
	"spark.sql.timestampType":                         {"TIMESTAMP_LTZ"},
	"spark.shuffle.compress":                          {"true"},
	"spark.io.compression.codec":                      {"lz4"},
	"spark.task.cpus":                                 {"1"},
}

// harmlessDefaults holds settings that cannot matter here, and whose defaults scripts like to print.
var harmlessDefaults = map[string]string{
	"spark.app.name":                                     "pyspark-shell",
	"spark.master":                                       "local[4]",
	"spark.sql.broadcastTimeout":                         "300000ms",
	"spark.sql.catalogImplementation":                    "in-memory",
	"spark.sql.execution.arrow.pyspark.fallback.enabled": "true",
	// A bloom filter needs a scan of 10 GiB, and its thresholds are refused.
	"spark.sql.optimizer.runtime.bloomFilter.enabled": "true",
}

// harmlessPrefixes start the keys under guardedPrefixes that change no count and no result on one machine.
var harmlessPrefixes = []string{
	"spark.sql.adaptive.logLevel", "spark.sql.adaptive.fetchShuffleBlocksInBatch", "spark.sql.analyzer.maxIterations",
	"spark.sql.catalog.", "spark.sql.codegen.comments", "spark.sql.codegen.cache.", "spark.sql.execution.arrow.pyspark.selfDestruct",
	"spark.sql.execution.pyspark.udf.simplifiedTraceback", "spark.sql.extensions", "spark.sql.hive.", "spark.sql.maxMetadataStringLength",
	"spark.sql.maxPlanStringLength", "spark.sql.optimizer.maxIterations", "spark.sql.orc.", "spark.sql.avro.",
	"spark.sql.parquet.columnarReaderBatchSize", "spark.sql.parquet.datetimeRebaseMode", "spark.sql.parquet.int96RebaseMode",
	"spark.sql.legacy.parquet.datetimeRebaseMode", "spark.sql.legacy.parquet.int96RebaseMode", "spark.sql.planChangeLog.",
	"spark.sql.pyspark.jvmStacktrace", "spark.sql.repl.eagerEval.", "spark.sql.streaming.", "spark.sql.ui.", "spark.sql.warehouse.dir",
	"spark.hadoop.fs.", "spark.hadoop.hive.", "spark.hadoop.dfs.", "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version",
}

// guardedPrefixes start the keys that may change a plan, a split or a shuffle's size.
// Spark's other settings are about memory, networks and clusters.
var guardedPrefixes = []string{"spark.sql.", "spark.hadoop.", "spark.files.maxPartitionBytes", "spark.files.openCostInBytes", "parquet."}

func isHarmless(key string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
	_, listed := harmlessDefaults[key]
	return listed || slices.ContainsFunc(harmlessPrefixes, starts) || !slices.ContainsFunc(guardedPrefixes, starts)
}
