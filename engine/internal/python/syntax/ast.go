// Package syntax turns the text of a Python 3.11 script into a tree.
package syntax

// Pos is a place in the script. Both numbers start at 1.
type Pos struct{ Line, Column int }

// Position implements Node.
func (p Pos) Position() Pos { return p }

// A Node is a statement or an expression.
type Node interface{ Position() Pos }

// An Expr is an expression.
type Expr Node

// A Stmt is a statement.
type Stmt Node

// ParamKind says how a parameter takes its argument.
type ParamKind int

// The kinds of parameter, in the order in which a def lists them.
const (
	PositionalOnly ParamKind = iota
	Positional
	VarPositional
	KeywordOnly
	VarKeywords
)

// A Param is a parameter of a def or a lambda.
type Param struct {
	Name                string
	Kind                ParamKind
	Default, Annotation Expr
}

// Expressions.
type (
	// Name is a variable.
	Name struct {
		Pos
		ID string
	}
	// Literal holds nil, a bool, a *big.Int, a float64, a string, a []byte or Ellipsis.
	Literal struct {
		Pos
		Value any
	}
	// Ellipsis is the value of the literal "...".
	Ellipsis struct{}
	// FString joins string Literals and Fields.
	FString struct {
		Pos
		Parts []Expr
	}
	// Field is {Value!Conversion:Spec} in an f-string.
	Field struct {
		Pos
		Value, Spec Expr
		Conversion  string
	}
	// Display lists the items of a "tuple", "list", "set" or "dict".
	Display struct {
		Pos
		Kind  string
		Items []Expr
	}
	// Pair is Key: Value in a dict. A nil Key stands for **Value.
	Pair struct {
		Pos
		Key, Value Expr
	}
	// Comprehension builds a "list", "set", "dict" or "generator".
	Comprehension struct {
		Pos
		Kind    string
		Item    Expr
		Clauses []Clause
	}
	// Clause is one "for Target in Source if ..." of a comprehension.
	Clause struct {
		Target, Source Expr
		Conditions     []Expr
	}
	// Starred is *Value.
	Starred struct {
		Pos
		Value Expr
	}
	// Unary is Op Operand, where Op may be "not".
	Unary struct {
		Pos
		Op      string
		Operand Expr
	}
	// Binary is Left Op Right, where Op may be "and" or "or".
	Binary struct {
		Pos
		Op          string
		Left, Right Expr
	}
	// Compare is a chain such as a < b <= c.
	Compare struct {
		Pos
		Ops      []string
		Operands []Expr
	}
	// Conditional is Then if Test else Else.
	Conditional struct {
		Pos
		Test, Then, Else Expr
	}
	// Walrus is Target := Value.
	Walrus struct {
		Pos
		Target *Name
		Value  Expr
	}
	// Attribute is Object.Name. Its position is that of the name.
	Attribute struct {
		Pos
		Object Expr
		Name   string
	}
	// Subscript is Object[Key].
	Subscript struct {
		Pos
		Object, Key Expr
	}
	// Slice is Start:Stop:Step, of which any may be nil.
	Slice struct {
		Pos
		Start, Stop, Step Expr
	}
	// Call is Func(Args, Keywords).
	Call struct {
		Pos
		Func     Expr
		Args     []Expr
		Keywords []Keyword
	}
	// Keyword is Name=Value in a call. An empty Name stands for **Value.
	Keyword struct {
		Name  string
		Value Expr
	}
	// Function is a lambda, or what a def defines.
	Function struct {
		Pos
		Name    string
		Params  []Param
		Returns Expr
		Body    []Stmt
	}
	// Yield is yield Value, or yield from Value.
	Yield struct {
		Pos
		Value Expr
		From  bool
	}
)
