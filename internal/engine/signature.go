package engine

import (
	"fmt"
	"math"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// signature is all that is known of a function before it is compiled.
// One whose only argument is optional takes "." in its place.
type signature struct {
	name        string
	least, most int   // arguments
	takes       takes // of the first argument
	result      kind
	mayBeDate   bool // the result is a number, or else a date or time
	hidden      bool // only the engine calls it, and it may read more than its arguments

	// rewrite replaces a call with another expression.
	rewrite func(r *resolver, args []*expr, in context) *expr
	// check finds a fault in a literal argument, and returns that argument's index.
	check func(call *expr) (int, error)

	// The rest is for the specializer.
	infallible  bool // it gives a result whatever the values of its arguments
	passesFirst bool // a first argument with one value that is not empty is the result
	rule        rule
	negates     bool                       // under constantRule, truthRule and existenceRule
	namePart    func(*xmlscan.Name) string // under nameRule
}

// takes says what a function accepts as its first argument.
type takes uint8

// The kinds of first argument.
const (
	takesAnything takes = iota
	takesSequence       // nodes or computed values
	takesNodes
)

// rule says what a function does with nodes, so that a call can be worked out from a record's layout.
type rule uint8

// The rules. A function under noRule is only given rewritten arguments.
const (
	noRule rule = iota
	constantRule
	truthRule
	existenceRule
	nameRule
	countRule
	sumRule
	distinctRule
	joinRule
	coalesceRule
)

// many is the most arguments of a function that takes any number.
const many = math.MaxInt

// readsNodes reports whether it needs more of its first argument than one value.
func (f *signature) readsNodes() bool {
	return f.takes != takesAnything || f.rule == existenceRule || f.rule == distinctRule
}

func (f *signature) arity() string {
	switch {
	case f.most == many:
		return fmt.Sprintf("at least %d arguments", f.least)
	case f.least != f.most:
		return fmt.Sprintf("%d to %d arguments", f.least, f.most)
	case f.least == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", f.least)
}
