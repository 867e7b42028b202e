package xpath

import "strings"

// precedence says how tightly an expression holds together; higher binds tighter.
type precedence uint8

const (
	precedenceIf precedence = iota
	precedenceOr
	precedenceAnd
	precedenceEquality
	precedenceOrder
	precedenceRange
	precedenceSum
	precedenceProduct
	precedenceNegate
	precedenceUnion
	precedencePath
	precedencePrimary
)

var operators = [...]struct {
	text       string
	precedence precedence
}{
	Or:           {"or", precedenceOr},
	And:          {"and", precedenceAnd},
	Equal:        {"=", precedenceEquality},
	NotEqual:     {"!=", precedenceEquality},
	Less:         {"<", precedenceOrder},
	LessEqual:    {"<=", precedenceOrder},
	Greater:      {">", precedenceOrder},
	GreaterEqual: {">=", precedenceOrder},
	Add:          {"+", precedenceSum},
	Subtract:     {"-", precedenceSum},
	Multiply:     {"*", precedenceProduct},
	Divide:       {"div", precedenceProduct},
	Modulo:       {"mod", precedenceProduct},
	Union:        {"|", precedenceUnion},
	Range:        {"to", precedenceRange},
}

var axisNames = [...]string{
	Child:            "child",
	Descendant:       "descendant",
	DescendantOrSelf: "descendant-or-self",
	Self:             "self",
	Attribute:        "attribute",
	Parent:           "parent",
	Ancestor:         "ancestor",
	AncestorOrSelf:   "ancestor-or-self",
	PrecedingSibling: "preceding-sibling",
	FollowingSibling: "following-sibling",
	Preceding:        "preceding",
	Following:        "following",
}

var kindNames = [...]string{
	AnyNode:         "node",
	TextNode:        "text",
	CommentNode:     "comment",
	InstructionNode: "processing-instruction",
}

func (op Op) String() string { return operators[op].text }

func (a Axis) String() string { return axisNames[a] }

func (t NodeTest) String() string {
	switch {
	case t.Kind == NameTest && t.Prefix != "":
		return t.Prefix + ":" + t.Local
	case t.Kind == NameTest:
		return t.Local
	case t.Local != "":
		return kindNames[t.Kind] + "(" + quote(t.Local) + ")"
	default:
		return kindNames[t.Kind] + "()"
	}
}

func (s Step) String() string {
	var head string
	switch {
	case s.Axis == Self && s.Test.Kind == AnyNode:
		head = "."
	case s.Axis == Parent && s.Test.Kind == AnyNode:
		head = ".."
	case s.Axis == Child:
		head = s.Test.String()
	case s.Axis == Attribute:
		head = "@" + s.Test.String()
	default:
		head = s.Axis.String() + "::" + s.Test.String()
	}
	return head + printPredicates(s.Predicates)
}

func (e *Literal) String() string { return quote(e.Value) }

func (e *Number) String() string { return e.Text }

func (e *Variable) String() string { return "$" + e.Name }

func (e *Root) String() string { return "/" }

func (e *Call) String() string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.String()
	}
	return e.Name + "(" + strings.Join(args, ", ") + ")"
}

func (e *Binary) String() string {
	own := operators[e.Op].precedence
	return printOperand(e.Left, own) + " " + e.Op.String() + " " + printOperand(e.Right, own+1)
}

func (e *Negate) String() string { return "-" + printOperand(e.Operand, precedenceNegate) }

func (e *If) String() string {
	return "if (" + e.Condition.String() + ") then " + printOperand(e.Then, precedenceOr) + " else " + e.Else.String()
}

func (e *Filter) String() string {
	return printOperand(e.Base, precedencePrimary) + printPredicates(e.Predicates)
}

func (e *Path) String() string {
	var b strings.Builder
	switch e.Start.(type) {
	case nil:
	case *Path:
		b.WriteString("(" + e.Start.String() + ")/")
	default:
		b.WriteString(printBeforeSlash(e.Start) + "/")
	}
	canAbbreviate := e.Start != nil
	for i, step := range e.Steps {
		last := i == len(e.Steps)-1
		if canAbbreviate && !last && step.Axis == DescendantOrSelf && step.Test.Kind == AnyNode && len(step.Predicates) == 0 {
			canAbbreviate = false // Left out, the step makes "//"; two in a row would make "///".
		} else {
			b.WriteString(step.String())
			canAbbreviate = true
		}
		if !last {
			b.WriteByte('/')
		}
	}
	return b.String()
}

func (e *ForEach) String() string {
	if _, isCall := e.Value.(*Call); isCall {
		return printBeforeSlash(e.Nodes) + "/" + e.Value.String()
	}
	return printBeforeSlash(e.Nodes) + "/(" + e.Value.String() + ")"
}

func printBeforeSlash(e Expr) string {
	if _, isRoot := e.(*Root); isRoot {
		return ""
	}
	return printOperand(e, precedencePath)
}

// printOperand prints e, in brackets if it binds less tightly than its place demands.
func printOperand(e Expr, demanded precedence) string {
	if precedenceOf(e) < demanded {
		return "(" + e.String() + ")"
	}
	return e.String()
}

func precedenceOf(e Expr) precedence {
	switch e := e.(type) {
	case *If, *Root: // A bare slash would take a following "and" or "*" for a step.
		return precedenceIf
	case *Binary:
		return operators[e.Op].precedence
	case *Negate:
		return precedenceNegate
	case *Path, *ForEach, *Filter:
		return precedencePath
	default:
		return precedencePrimary
	}
}

func printPredicates(predicates []Expr) string {
	var b strings.Builder
	for _, predicate := range predicates {
		b.WriteString("[" + predicate.String() + "]")
	}
	return b.String()
}

// quote writes a string literal. As in XPath 2, a doubled quote stands for itself.
func quote(value string) string {
	if strings.Contains(value, "'") && !strings.Contains(value, `"`) {
		return `"` + value + `"`
	}
	return "'" + strings.ReplaceAll(value, "'", "''") + "'"
}
