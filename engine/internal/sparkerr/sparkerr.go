// Package sparkerr holds the errors that a script can meet: Spark's own, as
// SparkThrowable has them, and the engine's refusals.
package sparkerr

import "fmt"

// An Error is one that real Spark raises too.
type Error struct {
	// Type is the exception that PySpark raises, such as AnalysisException.
	Type string
	// Class is Spark's error class, such as UNRESOLVED_COLUMN.WITH_SUGGESTION. Old errors have none.
	Class   string
	Message string
}

func (e *Error) Error() string {
	if e.Class == "" {
		return e.Message
	}
	return "[" + e.Class + "] " + e.Message
}

// New builds an error that reaches Python as the named exception.
func New(exception, class, format string, args ...any) error {
	return &Error{Type: exception, Class: class, Message: fmt.Sprintf(format, args...)}
}

// Analysis builds an AnalysisException.
func Analysis(class, format string, args ...any) error {
	return New("AnalysisException", class, format, args...)
}

// IllegalArgument builds an IllegalArgumentException.
func IllegalArgument(format string, args ...any) error {
	return New("IllegalArgumentException", "", format, args...)
}

// A Refusal names something that Spark may well do and this engine does not.
// A script cannot catch it, since all counts after it would be guesses.
type Refusal struct{ What string }

func (r *Refusal) Error() string { return "Stagecraft does not support " + r.What }

// Unsupported refuses a feature, named by a noun phrase such as "the ORC format".
func Unsupported(format string, args ...any) error {
	return &Refusal{What: fmt.Sprintf(format, args...)}
}

// A LimitError says that a run passed one of the engine's limits. A script cannot catch it.
type LimitError struct{ Message string }

func (e *LimitError) Error() string { return e.Message }

// Limit builds a LimitError, whose message names the limit.
func Limit(format string, args ...any) error {
	return &LimitError{Message: fmt.Sprintf(format, args...)}
}
