package syntax

import "slices"

// compound parses a statement that has a body, or returns nil if none starts here.
func (p *parser) compound() Stmt {
	defer p.restore(p.depth)
	p.deepen()
	t := p.peek()
	switch {
	case p.accept("if"):
		return p.ifStatement(t)
	case p.accept("while"):
		return &While{t.Pos, p.namedExpr(), p.block(t), p.clause("else")}
	case p.accept("for"):
		return &For{t.Pos, p.loopTarget(), p.exprList(), p.block(t), p.clause("else")}
	case p.accept("try"):
		return p.tryStatement(t)
	case p.accept("with"):
		return p.withStatement(t, p.acceptWithBracket())
	case t.is("def", "class", "@"):
		return p.definition()
	case t.is("async"):
		panic(Unsupported(t.Pos, "async functions"))
	}
	return nil
}

func (p *parser) block(header token) []Stmt {
	p.expect(":")
	if p.peek().kind != newlineToken {
		return p.simpleLine()
	}
	p.next()
	if t := p.next(); t.kind != indentToken {
		what, ok := map[string]string{"def": "function definition", "class": "class definition"}[header.text]
		if !ok {
			what = "'" + header.text + "' statement"
		}
		panic(indentationError(t.Pos, "expected an indented block after %s on line %d", what, header.Line))
	}
	var body []Stmt
	for p.peek().kind != dedentToken {
		body = append(body, p.statement()...)
	}
	p.next()
	return body
}

// clause parses an optional block such as else.
func (p *parser) clause(keyword string) []Stmt {
	if p.sees(keyword) {
		return p.block(p.next())
	}
	return nil
}

func (p *parser) ifStatement(header token) Stmt {
	p.deepen()
	s := &If{Pos: header.Pos, Test: p.namedExpr()}
	if p.sees("=") {
		panic(Errorf(p.peek().Pos, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"))
	}
	s.Body = p.block(header)
	if p.sees("elif") {
		s.Else = []Stmt{p.ifStatement(p.next())}
	} else {
		s.Else = p.clause("else")
	}
	return s
}

func (p *parser) tryStatement(header token) Stmt {
	s := &Try{Pos: header.Pos, Body: p.block(header)}
	for p.sees("except") {
		except := p.next()
		s.Handlers = append(s.Handlers, Handler{p.optional(p.expr), p.alias(), p.block(except)})
	}
	s.Else, s.Finally = p.clause("else"), p.clause("finally")
	if s.Handlers == nil && s.Finally == nil {
		panic(Errorf(p.peek().Pos, "expected 'except' or 'finally' block"))
	}
	return s
}

// acceptWithBracket takes a bracket that encloses all the managers, up to the colon.
func (p *parser) acceptWithBracket() bool {
	if !p.sees("(") {
		return false
	}
	i := p.index + 1
	for open := 1; open > 0; i++ {
		if t := p.scanner.at(i); t.is("(") {
			open++
		} else if t.is(")") {
			open--
		}
	}
	return p.scanner.at(i).is(":") && p.accept("(")
}

func (p *parser) withStatement(header token, bracketed bool) Stmt {
	p.deepen()
	s := &With{Pos: header.Pos, Manager: p.expr()}
	if p.accept("as") {
		s.Target = checkTarget(p.expr())
	}
	if p.accept(",") && !p.sees(")") {
		s.Body = []Stmt{p.withStatement(header, bracketed)}
		return s
	}
	if bracketed {
		p.expect(")")
	}
	s.Body = p.block(header)
	return s
}

func (p *parser) definition() Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.namedExpr())
		if p.peek().kind != newlineToken {
			panic(p.invalid())
		}
		p.next()
	}
	header := p.peek()
	if p.accept("class") {
		s := &ClassDef{Pos: header.Pos, Name: p.name(), Decorators: decorators}
		if p.sees("(") {
			call := p.call(nil)
			if s.Bases = call.Args; call.Keywords != nil {
				panic(Unsupported(s.Pos, "metaclasses"))
			}
		}
		s.Body = p.block(header)
		return s
	}
	p.expect("def")
	f := &Function{Pos: header.Pos, Name: p.name()}
	p.expect("(")
	f.Params = p.params(")")
	f.Returns = p.after("->", p.expr)
	f.Body = p.block(header)
	return &Def{header.Pos, decorators, f}
}

// params parses the parameters of a def up to ")", or those of a lambda up to ":".
func (p *parser) params(closer string) []Param {
	var params []Param
	kind := Positional
	for more := !p.sees(closer); more; more = p.accept(",") && !p.sees(closer) {
		switch {
		case kind == VarKeywords:
			panic(Errorf(p.peek().Pos, "arguments cannot follow var-keyword argument"))
		case kind == Positional && p.accept("/"):
			for i := range params {
				params[i].Kind = PositionalOnly
			}
		case p.accept("**"):
			kind = VarKeywords
			params = append(params, p.param(kind, closer, params))
		case kind == Positional && p.accept("*"):
			if kind = KeywordOnly; !p.sees(",") {
				params = append(params, p.param(VarPositional, closer, params))
			}
		default:
			params = append(params, p.param(kind, closer, params))
		}
	}
	p.expect(closer)
	return params
}

func (p *parser) param(kind ParamKind, closer string, earlier []Param) Param {
	const maxParams = 1000
	pos := p.peek().Pos
	if p.sees("(") {
		panic(Errorf(pos, "Lambda expression parameters cannot be parenthesized"))
	}
	param := Param{Name: p.name(), Kind: kind}
	if closer == ")" {
		param.Annotation = p.after(":", p.expr)
	}
	param.Default = p.after("=", p.expr)
	switch n := len(earlier); {
	case n > maxParams:
		panic(Unsupported(pos, "functions with more than 1000 parameters"))
	case slices.ContainsFunc(earlier, func(other Param) bool { return other.Name == param.Name }):
		panic(Errorf(pos, "duplicate argument '%s' in function definition", param.Name))
	case kind == Positional && param.Default == nil && n > 0 && earlier[n-1].Default != nil:
		panic(Errorf(pos, "non-default argument follows default argument"))
	}
	return param
}
