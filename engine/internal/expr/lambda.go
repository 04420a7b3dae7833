package expr

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/engine/internal/types"
)

// A Lambda is the function that a higher-order function applies. It answers to LambdaFunction.
type Lambda struct {
	Body   Expr
	Params []*LambdaVariable
}

func (l *Lambda) Children() []Expr { return []Expr{l.Body} }
func (l *Lambda) Nullable() bool   { return l.Body.Nullable() }
func (l *Lambda) SQL() string {
	return "lambdafunction(" + l.Body.SQL() + ", " + JoinSQL(List(l.Params)) + ")"
}
func (l *Lambda) String() string {
	return fmt.Sprintf("lambdafunction(%s, %s, false)", l.Body, Join(l.Params))
}

func (l *Lambda) WithChildren(children []Expr) Expr {
	return &Lambda{Body: children[0], Params: l.Params}
}

// Bound reports whether the parameters have their types.
func (l *Lambda) Bound() bool { return Resolved(l.Params[0]) }

func (l *Lambda) Type() *types.Type {
	if !l.Bound() {
		return nil
	}
	return l.Body.Type()
}

// Bind gives the parameters their types, in the list and wherever the body names them.
func (l *Lambda) Bind(fields []types.Field, ids *IDs) *Lambda {
	params := make([]*LambdaVariable, len(l.Params))
	for i, p := range l.Params {
		params[i] = &LambdaVariable{Name: p.Name, ID: ids.Next(), DataType: fields[i].Type, MayBeNull: fields[i].Nullable}
	}
	return &Lambda{Body: bindVariables(l.Body, params), Params: params}
}

func bindVariables(e Expr, params []*LambdaVariable) Expr {
	switch e := e.(type) {
	case *LambdaVariable:
		if i := slices.IndexFunc(params, e.sameName); i >= 0 && !Resolved(e) {
			return params[i]
		}
	case *Lambda:
		// An inner lambda's parameters hide the outer ones of the same name.
		params = slices.DeleteFunc(slices.Clone(params), func(p *LambdaVariable) bool {
			return slices.ContainsFunc(e.Params, p.sameName)
		})
	}
	return MapChildren(e, func(child Expr) Expr { return bindVariables(child, params) })
}

func (l *Lambda) canonical() string {
	return "lambda(" + Canonical(l.Body) + ")"
}

// A LambdaVariable is a parameter of a Lambda. It has only a name until the lambda is bound.
type LambdaVariable struct {
	leaf
	Name      string
	ID        ID
	DataType  *types.Type
	MayBeNull bool
}

func (v *LambdaVariable) WithChildren([]Expr) Expr { return v }
func (v *LambdaVariable) Type() *types.Type        { return v.DataType }
func (v *LambdaVariable) Nullable() bool           { return v.MayBeNull }
func (v *LambdaVariable) SQL() string              { return "namedlambdavariable()" }

func (v *LambdaVariable) String() string {
	if v.DataType == nil {
		return "lambda '" + v.Name
	}
	return "lambda " + v.Name + idSuffix(v.ID, v.DataType)
}

func (v *LambdaVariable) sameName(other *LambdaVariable) bool {
	return strings.EqualFold(v.Name, other.Name)
}
