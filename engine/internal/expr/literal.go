package expr

import (
	"fmt"

	"stagecraft/engine/internal/types"
)

// A Literal is a constant, boxed as package types describes.
type Literal struct {
	leaf
	Value    any
	DataType *types.Type
}

// The two boolean literals.
var (
	True  = &Literal{Value: true, DataType: types.Boolean}
	False = &Literal{Value: false, DataType: types.Boolean}
)

// Int is an int literal.
func Int(n int) *Literal { return &Literal{Value: int32(n), DataType: types.Int} }

// Long is a bigint literal.
func Long(n int64) *Literal { return &Literal{Value: n, DataType: types.Long} }

// String is a string literal.
func String(s string) *Literal { return &Literal{Value: s, DataType: types.String} }

// Null is the null of a type.
func Null(t *types.Type) *Literal { return &Literal{DataType: t} }

func (l *Literal) WithChildren([]Expr) Expr { return l }
func (l *Literal) Type() *types.Type        { return l.DataType }
func (l *Literal) Nullable() bool           { return l.Value == nil }

func (l *Literal) String() string {
	if l.Value == nil {
		return "null"
	}
	return fmt.Sprint(l.Value)
}

func (l *Literal) SQL() string {
	if l.Value == nil {
		return "NULL"
	}
	return l.String()
}

// A Cast converts its child to another type.
type Cast struct {
	Child Expr
	To    *types.Type
	// Written says that the user asked for the cast. One that the analyzer added is left out of column names.
	Written bool
}

func (c *Cast) Children() []Expr { return []Expr{c.Child} }
func (c *Cast) Nullable() bool   { return c.Child.Nullable() }
func (c *Cast) String() string   { return fmt.Sprintf("cast(%s as %s)", c.Child, c.To) }
func (c *Cast) SQL() string      { return c.Child.SQL() }

func (c *Cast) Type() *types.Type {
	if !Resolved(c.Child) {
		return nil
	}
	return c.To
}

func (c *Cast) WithChildren(children []Expr) Expr {
	changed := *c
	changed.Child = children[0]
	return &changed
}
