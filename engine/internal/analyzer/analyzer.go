// Package analyzer binds names and settles types. It answers to Analyzer and CheckAnalysis.
package analyzer

import (
	"stagecraft/engine/internal/conf"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/logical"
	"stagecraft/engine/internal/sparkerr"
)

// An Analyzer serves one session, and remembers the plans that it has analysed: keep one, by pointer.
type Analyzer struct {
	Catalog Catalog
	IDs     *expr.IDs
	Conf    *conf.Conf
}

// Analyze resolves a plan and checks it. Parts that were analysed before come back as they are.
func (a *Analyzer) Analyze(plan logical.Plan) (logical.Plan, error) {
	return nil, sparkerr.Unsupported("analysis")
}

// Column is df[name] for an analysed plan: a *logical.DatasetColumn, a nested field of one, or a star.
func (a *Analyzer) Column(plan logical.Plan, name string) (expr.Expr, error) {
	return nil, sparkerr.Unsupported("analysis")
}
