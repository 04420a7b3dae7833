package syntax

// Statements.
type (
	// ExprStmt evaluates an expression for its effect.
	ExprStmt struct {
		Pos
		Value Expr
	}
	// Assign is Targets[0] = Targets[1] = ... = Value. With an Annotation, Value may be nil.
	Assign struct {
		Pos
		Targets           []Expr
		Value, Annotation Expr
	}
	// AugAssign is Target Op= Value.
	AugAssign struct {
		Pos
		Op            string
		Target, Value Expr
	}
	// Jump is "pass", "break", "continue" or "return".
	Jump struct {
		Pos
		Keyword string
		Value   Expr
	}
	// Delete is del Target.
	Delete struct {
		Pos
		Target Expr
	}
	// Declare is a "global" or "nonlocal" statement.
	Declare struct {
		Pos
		Keyword string
		Names   []string
	}
	// Assert is assert Test, Message.
	Assert struct {
		Pos
		Test, Message Expr
	}
	// Raise is raise Value from Cause.
	Raise struct {
		Pos
		Value, Cause Expr
	}
	// Import is import Names, or from From import Names.
	Import struct {
		Pos
		From  string
		Names []Alias
	}
	// Alias is Name as As.
	Alias struct{ Name, As string }
	// If is an if statement; an elif is an If in Else.
	If struct {
		Pos
		Test       Expr
		Body, Else []Stmt
	}
	// While is a while loop.
	While If
	// For is a for loop.
	For struct {
		Pos
		Target, Source Expr
		Body, Else     []Stmt
	}
	// Try is a try statement.
	Try struct {
		Pos
		Body, Else, Finally []Stmt
		Handlers            []Handler
	}
	// Handler is except Class as Name.
	Handler struct {
		Class Expr
		Name  string
		Body  []Stmt
	}
	// With has one manager; several are nested statements.
	With struct {
		Pos
		Manager, Target Expr
		Body            []Stmt
	}
	// Def defines a function.
	Def struct {
		Pos
		Decorators []Expr
		Function   *Function
	}
	// ClassDef defines a class.
	ClassDef struct {
		Pos
		Name              string
		Decorators, Bases []Expr
		Body              []Stmt
	}
)
