package xpath

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// Parse reads one whole expression. Any error is a *SyntaxError.
func Parse(text string) (Expr, error) {
	tokens, err := lex(text)
	if err != nil {
		return nil, err
	}
	if len(tokens) == 1 {
		return nil, &SyntaxError{0, "the expression is empty; write '' for empty text"}
	}
	p := parser{tokens: tokens}
	e := p.expr()
	if p.peek().kind != tokenEnd {
		p.failAfterOperand("an operator or the end of the expression")
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// A parser keeps its first error and then sees only the end of the text, so
// every rule returns promptly and none has to check.
type parser struct {
	tokens []token
	next   int
	err    *SyntaxError
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) peekSecond() token { return p.tokens[min(p.next+1, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.peek()
	if t.kind != tokenEnd {
		p.next++
	}
	return t
}

func (p *parser) accept(text string) bool {
	if p.peek().text != text {
		return false
	}
	p.next++
	return true
}

// Expr = If | Binary
// If   = "if" "(" Expr ")" "then" Expr "else" Expr
func (p *parser) expr() Expr {
	if p.peek().text != "if" || p.peekSecond().text != "(" {
		return p.binary(precedenceOr)
	}
	e := &If{At: p.take().at}
	e.Condition = p.bracketed(")")
	if !p.accept("then") {
		p.failAfterOperand(`"then", as in if (test) then a else b`)
	}
	e.Then = p.expr()
	if !p.accept("else") {
		p.failAfterOperand(`"else", as in if (test) then a else ''`)
	}
	e.Else = p.expr()
	return e
}

// Binary = Operand { Operator Operand }, with operators no looser than loosest
func (p *parser) binary(loosest precedence) Expr {
	at := p.peek().at
	left := p.operand(loosest)
	for {
		op, ok := operatorNamed(p.peek().text)
		if !ok || operators[op].precedence < loosest {
			return left
		}
		p.take()
		left = &Binary{At: at, Op: op, Left: left, Right: p.binary(operators[op].precedence + 1)}
	}
}

func operatorNamed(text string) (Op, bool) {
	for op := range operators {
		if operators[op].text == text {
			return Op(op), true
		}
	}
	return 0, false
}

// Operand = "-" Binary | Path, where only "|" binds tighter than the minus
func (p *parser) operand(loosest precedence) Expr {
	if at := p.peek().at; loosest <= precedenceNegate && p.accept("-") {
		return &Negate{At: at, Operand: p.binary(precedenceNegate)}
	}
	return p.path()
}

// Path = "/" | ( Step | Primary Predicates ) Tail | Tail
func (p *parser) path() Expr {
	first := p.peek()
	path := Path{At: first.at}
	switch {
	case first.text == "/" || first.text == "//":
		path.Start = &Root{At: first.at}
		if after := p.peekSecond(); first.text == "/" && !startsStep(after) && after.text != "(" {
			p.take()
			return path.Start
		}
	case startsStep(first) && !p.atCall():
		path.Steps = []Step{p.step()}
	default:
		path.Start = p.filter(first.at, p.primary())
	}
	return p.tail(path)
}

// Tail = { ( "/" | "//" ) ( Step | ( Call | "(" Expr ")" ) Predicates ) }
func (p *parser) tail(path Path) Expr {
	for {
		if at := p.peek().at; p.accept("//") {
			path.Steps = append(path.Steps, Step{At: at, Axis: DescendantOrSelf, Test: NodeTest{Kind: AnyNode}})
		} else if !p.accept("/") {
			return simplest(path)
		}
		if p.atCall() || p.peek().text == "(" {
			each := &ForEach{At: path.At, Nodes: simplest(path), Value: p.primary()}
			path = Path{At: path.At, Start: p.filter(path.At, each)}
		} else {
			path.Steps = append(path.Steps, p.step())
		}
	}
}

func simplest(path Path) Expr {
	if len(path.Steps) == 0 {
		return path.Start
	}
	return &path
}

func startsStep(t token) bool {
	return t.kind == tokenName || t.text == "@" || t.text == "." || t.text == ".."
}

func (p *parser) atCall() bool {
	t := p.peek()
	return t.kind == tokenName && p.peekSecond().text == "(" &&
		!strings.Contains(t.text, "*") && !slices.Contains(kindNames[:], t.text)
}

// Step = ( "." | ".." | Axis NodeTest ) Predicates
func (p *parser) step() Step {
	s := Step{At: p.peek().at, Test: NodeTest{Kind: AnyNode}}
	switch {
	case p.accept("."):
		s.Axis = Self
	case p.accept(".."):
		s.Axis = Parent
	default:
		s.Axis = p.axis()
		s.Test = p.nodeTest()
	}
	s.Predicates = p.predicates()
	return s
}

// Axis = [ "@" | Name "::" ]
func (p *parser) axis() Axis {
	if p.accept("@") {
		return Attribute
	}
	name := p.peek()
	if name.kind != tokenName || p.peekSecond().text != "::" {
		return Child
	}
	p.next += 2
	if i := slices.Index(axisNames[:], name.text); i >= 0 {
		return Axis(i)
	}
	if name.text == "namespace" {
		p.fail(name.at, "the namespace axis is not supported; namespace-uri() gives a node's namespace")
	} else {
		p.fail(name.at, "unknown axis %s%s", name, suggest.Hint(name.text, axisNames[:]))
	}
	return Child
}

// NodeTest = NameTest | Kind "(" ")" | "processing-instruction" "(" Literal ")"
func (p *parser) nodeTest() NodeTest {
	if p.peek().kind != tokenName {
		p.failBeforeOperand("a name")
		return NodeTest{}
	}
	name := p.take().text
	if kind := slices.Index(kindNames[:], name); kind >= 0 && p.accept("(") {
		test := NodeTest{Kind: TestKind(kind)}
		if test.Kind == InstructionNode && p.peek().kind == tokenLiteral {
			test.Local = unquote(p.take().text)
		}
		if !p.accept(")") {
			p.fail(p.peek().at, `expected ")", found %s; %s() is a step, as in a/%[2]s()`, p.peek(), name)
		}
		return test
	}
	if prefix, local, ok := strings.Cut(name, ":"); ok {
		return NodeTest{Prefix: prefix, Local: local}
	}
	return NodeTest{Local: name}
}

// Predicates = { "[" Expr "]" }
func (p *parser) predicates() []Expr {
	var predicates []Expr
	for p.peek().text == "[" {
		predicates = append(predicates, p.bracketed("]"))
	}
	return predicates
}

func (p *parser) filter(at int, base Expr) Expr {
	if predicates := p.predicates(); predicates != nil {
		return &Filter{At: at, Base: base, Predicates: predicates}
	}
	return base
}

// Primary = Literal | Number | Variable | "(" Expr ")" | Call
func (p *parser) primary() Expr {
	switch t := p.peek(); {
	case t.kind == tokenLiteral:
		return &Literal{At: t.at, Value: unquote(p.take().text)}
	case t.kind == tokenNumber:
		return &Number{At: t.at, Text: p.take().text}
	case t.kind == tokenVariable:
		return &Variable{At: t.at, Name: p.take().text[1:]}
	case t.text == "(":
		return p.bracketed(")")
	case p.atCall():
		return p.call()
	default:
		p.failBeforeOperand("a value")
		return nil
	}
}

// Call = Name "(" [ Expr { "," Expr } ] ")"
func (p *parser) call() Expr {
	name, open := p.take(), p.take()
	if name.text == "if" {
		p.fail(name.at, `this "if" needs brackets around it: (if (test) then a else b)`)
	}
	call := &Call{At: name.at, Name: name.text}
	for more := p.peek().text != ")"; more; more = p.accept(",") {
		call.Args = append(call.Args, p.expr())
	}
	p.closeBracket(open, ")")
	return call
}

// Bracketed = "(" Expr ")" | "[" Expr "]"
func (p *parser) bracketed(closer string) Expr {
	open := p.take()
	e := p.expr()
	p.closeBracket(open, closer)
	return e
}

func (p *parser) closeBracket(open token, closer string) {
	switch {
	case p.accept(closer):
	case p.peek().kind == tokenEnd:
		p.fail(open.at, "this %s is never closed; add %q", open, closer)
	default:
		p.failAfterOperand(`"` + closer + `"`)
	}
}
