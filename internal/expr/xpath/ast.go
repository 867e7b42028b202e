// Package xpath parses the expressions of a map: XPath 1.0, plus if-then-else,
// ranges, *:name tests and an expression as a path's step. It knows no function
// names, variables or prefixes.
package xpath

// Expr is a node of a parsed expression.
type Expr interface {
	// Pos is the byte offset in the source at which the expression starts.
	Pos() int
	// String is source text that parses to the same tree.
	String() string
}

// Literal is a quoted string.
type Literal struct {
	At    int
	Value string
}

// Number is an unsigned number as written. It may have an exponent.
type Number struct {
	At   int
	Text string
}

// Variable is a reference such as $name. Name has no dollar sign.
type Variable struct {
	At   int
	Name string
}

// Call is a function call. Name keeps any prefix.
type Call struct {
	At   int
	Name string
	Args []Expr
}

// Binary is two operands joined by an operator.
type Binary struct {
	At          int
	Op          Op
	Left, Right Expr
}

// Negate is a unary minus.
type Negate struct {
	At      int
	Operand Expr
}

// If is if (Condition) then Then else Else.
type If struct {
	At                    int
	Condition, Then, Else Expr
}

// Root is the document node: a lone slash, or the Start of an absolute path.
type Root struct {
	At int
}

// Filter applies one or more predicates to the whole of Base.
type Filter struct {
	At         int
	Base       Expr
	Predicates []Expr
}

// Path takes one or more steps from Start, or from the context node when Start
// is nil. Abbreviations are spelled out: // is a descendant-or-self::node()
// step, . is self::node() and .. is parent::node().
type Path struct {
	At    int
	Start Expr
	Steps []Step
}

// ForEach evaluates Value on each of Nodes, as in a/b/f(x) and a/(x * y).
type ForEach struct {
	At           int
	Nodes, Value Expr
}

// Pos implements Expr.
func (e *Literal) Pos() int { return e.At }

// Pos implements Expr.
func (e *Number) Pos() int { return e.At }

// Pos implements Expr.
func (e *Variable) Pos() int { return e.At }

// Pos implements Expr.
func (e *Call) Pos() int { return e.At }

// Pos implements Expr.
func (e *Binary) Pos() int { return e.At }

// Pos implements Expr.
func (e *Negate) Pos() int { return e.At }

// Pos implements Expr.
func (e *If) Pos() int { return e.At }

// Pos implements Expr.
func (e *Root) Pos() int { return e.At }

// Pos implements Expr.
func (e *Filter) Pos() int { return e.At }

// Pos implements Expr.
func (e *Path) Pos() int { return e.At }

// Pos implements Expr.
func (e *ForEach) Pos() int { return e.At }

// Op is a binary operator.
type Op uint8

// The binary operators.
const (
	Or Op = iota
	And
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Add
	Subtract
	Multiply
	Divide
	Modulo
	Union
	Range
)

// Step is one step of a Path.
type Step struct {
	At         int
	Axis       Axis
	Test       NodeTest
	Predicates []Expr
}

// Axis is the direction of a Step.
type Axis uint8

// The axes: all of XPath's but namespace.
const (
	Child Axis = iota
	Descendant
	DescendantOrSelf
	Self
	Attribute
	Parent
	Ancestor
	AncestorOrSelf
	PrecedingSibling
	FollowingSibling
	Preceding
	Following
)

// NodeTest says which nodes on its axis a Step selects. In a NameTest, Local
// may be "*" and Prefix may be "" or "*". In an InstructionNode test, Local is
// the target, or "" for any.
type NodeTest struct {
	Kind          TestKind
	Prefix, Local string
}

// TestKind is the kind of a NodeTest.
type TestKind uint8

// The kinds of node test: a name, node(), text(), comment() and processing-instruction().
const (
	NameTest TestKind = iota
	AnyNode
	TextNode
	CommentNode
	InstructionNode
)
