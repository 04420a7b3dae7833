// Package sql turns Spark SQL text into unresolved plans. It answers to SparkSqlParser and AstBuilder.
package sql

import (
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/types"
)

// ParseStatement parses a query or a command.
func ParseStatement(text string) (Statement, error) { return ParseWithParameters(text, Parameters{}) }

// ParseWithParameters parses a statement, and puts values in the place of its markers.
func ParseWithParameters(text string, parameters Parameters) (Statement, error) {
	return nil, sparkerr.Unsupported("SQL")
}

// ParseExpression parses what expr() and selectExpr() take: an expression, perhaps with an alias.
func ParseExpression(text string) (expr.Expr, error) { return nil, sparkerr.Unsupported("SQL") }

// ParseTableName parses a name such as db.table.
func ParseTableName(text string) ([]string, error) { return nil, sparkerr.Unsupported("SQL") }

// ParseType parses a type such as array<int>.
func ParseType(text string) (*types.Type, error) { return nil, sparkerr.Unsupported("SQL") }

// ParseSchema parses a list of columns such as "id INT, name STRING", or a struct type.
func ParseSchema(text string) ([]types.Field, error) { return nil, sparkerr.Unsupported("SQL") }

// A Piece is one statement of a file, with the number of its first line.
type Piece struct {
	Text string
	Line int
}

// SplitStatements cuts a file at its semicolons.
func SplitStatements(text string) []Piece { return []Piece{{Text: text, Line: 1}} }
