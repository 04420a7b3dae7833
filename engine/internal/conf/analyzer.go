package conf

// FailAmbiguousSelfJoin makes it an error to use a column that both sides of a self-join have.
var FailAmbiguousSelfJoin = boolean("spark.sql.analyzer.failAmbiguousSelfJoin", "true")
