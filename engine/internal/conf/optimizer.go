package conf

// WindowGroupLimitThreshold is the largest rank that a filter may ask for and still be applied before the window's shuffle.
var WindowGroupLimitThreshold = integer("spark.sql.optimizer.windowGroupLimitThreshold", "1000")
