package spec

import (
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// Spec is everything a run will ask of a document. It is declared up front so
// that the planner knows what to keep.
type Spec struct {
	Namespaces map[string]string // prefix to URI; "" pins unprefixed element names
	KeepSpace  bool              // do not trim element and attribute values
	Params     map[string]string // variables that are constant for a run
	Lookups    map[string]map[string]string
	// OnlyInputNodes refuses loops over computed values or embedded documents.
	OnlyInputNodes bool
	Document       Loop // the document's own scope; it has no Each
}

// Expr is an XPath expression. The zero Expr is "not given".
type Expr struct {
	Text string
	ID   int // the caller's handle, returned in a SpecError
}

// Named is a stashed value, or a check with its label.
type Named struct {
	Name string
	Expr Expr
}

// Loop repeats over the nodes that Each selects from its parent loop's node.
type Loop struct {
	Name        string
	Each, Where Expr
	Optional    bool
	Stash       []Named // in written order
	Asserts     []Named
	Warns       []Named
	Columns     []Column // a loop with columns is a table
	Loops       []Loop

	// Of the document only: a value that no expression reads is a fault, unless it lies at a path of Ignore.
	RefusesUnread bool
	Ignore        []Expr
}

// Column is one cell of each row of a table.
type Column struct {
	Name       string
	Value      Expr
	Default    string
	HasDefault bool
	Required   bool
	Type       xsd.Type
	Digits     xsd.Digits // of a decimal, if the map declares them
	// Excerpt makes the cell an excerpt of the document around Value's node; see ParseExcerpt.
	Excerpt bool
}

// TypeName returns the column's type as written in a map.
func (c *Column) TypeName() string {
	if c.Digits.IsSet() {
		return c.Digits.String()
	}
	return c.Type.Name()
}

// Error is a fault in one expression.
type Error struct {
	ID      int // Expr.ID
	Offset  int // in bytes from the start of Expr.Text
	Message string
	// UndeclaredPrefix is set if that is the fault.
	UndeclaredPrefix string
}

func (e *Error) Error() string { return e.Message }

// Explanation says what an expression costs. With all lists empty it is streamed.
type Explanation struct {
	ID    int
	Waits []string // what must be read before its value is known
	Holds []string // what is kept in memory, and may grow with the document
	// Scans are the paths whose every node each row goes through. Of ScansByKey, it goes through those with its key.
	Scans, ScansByKey []string
}
