package ir

import (
	"fmt"
	"math"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Signature is all that is known of a function before it is compiled.
// One whose only argument is optional takes "." in its place.
type Signature struct {
	Name        string
	Least, Most int   // arguments
	Takes       takes // of the first argument
	Result      Kind
	MayBeDate   bool // the result is a number, or else a date or time
	Hidden      bool // only the engine calls it, and it may read more than its arguments

	// Rewrite replaces a call with another expression.
	Rewrite func(r *resolver, args []*Expr, in context) *Expr
	// Check finds a fault in a literal argument, and returns that argument's index.
	Check func(call *Expr) (int, error)

	// The rest is for the specializer.
	Infallible  bool // it gives a result whatever the values of its arguments
	PassesFirst bool // a first argument with one value that is not empty is the result
	Rule        rule
	Negates     bool                       // under ConstantRule, TruthRule and ExistenceRule
	NamePart    func(*xmlscan.Name) string // under NameRule
}

// takes says what a function accepts as its first argument.
type takes uint8

// The kinds of first argument.
const (
	takesAnything takes = iota
	TakesSequence       // nodes or computed values
	TakesNodes
)

// rule says what a function does with nodes, so that a call can be worked out from a record's layout.
type rule uint8

// The rules. A function under noRule is only given rewritten arguments.
const (
	noRule rule = iota
	ConstantRule
	TruthRule
	ExistenceRule
	NameRule
	CountRule
	SumRule
	DistinctRule
	JoinRule
	CoalesceRule
)

// Many is the most arguments of a function that takes any number.
const Many = math.MaxInt

// ReadsNodes reports whether it needs more of its first argument than one value.
func (f *Signature) ReadsNodes() bool {
	return f.Takes != takesAnything || f.Rule == ExistenceRule || f.Rule == DistinctRule
}

func (f *Signature) arity() string {
	switch {
	case f.Most == Many:
		return fmt.Sprintf("at least %d arguments", f.Least)
	case f.Least != f.Most:
		return fmt.Sprintf("%d to %d arguments", f.Least, f.Most)
	case f.Least == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", f.Least)
}
