// Package streamxpath ranges over the matches of an XPath in XML of any size.
// Memory is a few blocks of input, the match at hand, and whatever the
// expressions must keep; the results are those of the whole document in memory.
//
// The expressions to read on each match are declared with the path, which is how
// a parent's value is known even when it follows the match. The language is
// XPath 1.0 with the departures and additions in docs/expressions.md.
package streamxpath

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Options say how a query is compiled. The zero value suits most uses.
type Options struct {
	// Namespaces binds prefixes to URIs. The key "" pins unprefixed element names,
	// which otherwise match in any namespace.
	Namespaces map[string]string
	// Variables are read as $name.
	Variables map[string]string
	// KeepSpace keeps the white space around values.
	KeepSpace bool
	// ValuesOnly gives up Match.Node, and with it the cost of keeping each match whole.
	ValuesOnly bool
	// StrictXML refuses all that XML forbids, even a blemish that has one meaning, such as a control character.
	StrictXML bool
	// Salvage makes a cut-off file give every match that is certain before its error. Without
	// it, the matches end at the first one that waits for a value.
	Salvage bool
}

// Query is a compiled path with its expressions. Goroutines may share it.
type Query struct {
	plan       *engine.Plan
	values     int
	valuesOnly bool
	strictXML  bool
	salvage    bool
}

// ExprError is a fault in the path or in one of the expressions.
type ExprError struct {
	Expr    string
	Offset  int // in bytes
	Message string
}

func (e *ExprError) Error() string {
	return fmt.Sprintf("%q, at byte %d: %s", e.Expr, e.Offset, e.Message)
}

// RecordError is a match on which an expression has no value, such as one
// that selects several nodes:
//
//	Line, Column int
//	Path         string // of the match
//	Field        string // the expression
//	Reason       string
//	Kind         // as in package mapper
type RecordError = fault.RecordError

// DocumentError is a document that is ill-formed, past a limit or unreadable,
// or whose root the path cannot match:
//
//	Line, Column int
//	Reason       string
//	Cause        error // the reader's error, if any; errors.Is sees it
//	Kind, Label  // as in package mapper
type DocumentError = fault.DocumentError

// Compile prepares a path, and expressions to evaluate with each of its matches
// as the context node. The error joins an *ExprError for each fault.
func Compile(path string, expressions []string, o Options) (*Query, error) {
	texts := slices.Concat([]string{path}, expressions)
	loop := spec.Loop{Each: spec.Expr{Text: path}}
	for i, text := range expressions {
		loop.Columns = append(loop.Columns, spec.Column{Name: text, Value: spec.Expr{Text: text, ID: i + 1}})
	}
	last := spec.Column{Name: ".", Value: spec.Expr{Text: "."}, Excerpt: true}
	if o.ValuesOnly {
		last = spec.Column{Value: spec.Expr{Text: "''"}} // a table needs a column
	}
	loop.Columns = append(loop.Columns, last)
	plan, faults := engine.Compile(&spec.Spec{
		Namespaces: maps.Clone(o.Namespaces), Params: maps.Clone(o.Variables), KeepSpace: o.KeepSpace,
		Document: spec.Loop{Loops: []spec.Loop{loop}}, OnlyInputNodes: true,
	})
	var errs []error
	for _, fault := range faults {
		errs = append(errs, &ExprError{Expr: texts[fault.ID], Offset: fault.Offset, Message: fault.Message})
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	return &Query{
		plan: plan, values: len(expressions), valuesOnly: o.ValuesOnly, strictXML: o.StrictXML, salvage: o.Salvage,
	}, nil
}

var errStopped = errors.New("the caller left the loop")

// Matches reads XML from r, which may be compressed, an archive or in any
// encoding that it declares, and yields the matches in document order. An error
// comes last, with a nil match. Each top-level element is a document of its own.
// The sequence can be ranged over once.
func (q *Query) Matches(ctx context.Context, r io.Reader) iter.Seq2[*Match, error] {
	return func(yield func(*Match, error) bool) {
		match := &Match{query: q, cells: make([][]byte, q.values+1)}
		rows := &output.Unpacker{Cells: match.cells, Take: func() error {
			if match.node = nil; !yield(match, nil) {
				return errStopped
			}
			return nil
		}}
		runner, index := q.plan.NewRunner(engine.Options{Strict: q.strictXML, Salvage: q.salvage}), 0
		for document, err := range input.Documents("input", r, input.Options{Context: ctx, StrictXML: q.strictXML}) {
			if err == nil {
				in := engine.Input{
					Name: document.Name, Index: index, Reader: document.Reader, Reread: document.Reread, FitsLabel: document.FitsLabel,
				}
				_, err = runner.Run(ctx, in, engine.Output{Tables: []engine.Table{{Rows: rows}}, Reject: passUncertain})
			} else if !fault.IsPanic(err) {
				err = input.Fault(document.Name, err)
			}
			if index++; err != nil {
				if !errors.Is(err, errStopped) {
					yield(nil, withoutRemedy(err))
				}
				return
			}
		}
	}
}

// passUncertain passes over the matches that a cut has left uncertain, and then fails where the file ends.
func passUncertain(e *RecordError) error {
	if e.IsMissingEnd() {
		return e.InDocument()
	}
	return nil
}

// withoutRemedy drops advice about options, since this package has none for reading.
func withoutRemedy(err error) error {
	if e, ok := errors.AsType[*DocumentError](err); ok {
		e.Remedy = nil
	}
	return err
}
