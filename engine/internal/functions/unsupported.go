package functions

// unsupportedNames are the functions of Spark 3.5 that this engine lacks. They
// are refused, where a name that Spark lacks too is the user's mistake.
const unsupportedNames = ``
