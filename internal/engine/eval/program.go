package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Target says what a program is compiled for.
type Target struct {
	Tables    []bool                    // by loop number: which are written
	Rejects   bool                      // bad records are set aside
	Optimize  func(*Compiler) Optimizer // may be nil
	Explained *Explained                // receives notes on each expression, unless it is nil
}

// Compile compiles the loops that a target needs. The resolved spec must not be used again.
func Compile(r *ir.Resolved, implementations map[string]*Implementation, to Target) *Program {
	p := &Program{
		Spec: r.Spec, Signatures: r.Signatures, implementations: implementations,
		Loops: make([]*Loop, len(to.Tables)), Rejects: to.Rejects,
	}
	c := p.Extend()
	c.loops, c.explained = map[*ir.Scope]*Loop{}, to.Explained
	if c.optimize = to.Optimize; c.optimize != nil {
		c.optimizer = c.optimize(c)
	}
	p.Document = c.loop(r.Document, p, to.Tables)
	markRoots(r.Document)
	if to.Explained != nil {
		to.Explained.Root = r.Root()
	}
	p.Folds, p.Functions = c.folds, c.Functions
	p.KeepsXML, p.MakesKeys = c.KeepsXML, c.MakesKeys
	p.Slots = c.Slots
	p.Filter = project(r, p.Folds)
	if r.Embedded != nil {
		p.embedded = p.Filter.owner.state(ir.Places{r.Embedded}, nil)
	}
	return p
}

// Extend returns a compiler whose functions can run on one machine with the program's.
func (p *Program) Extend() *Compiler {
	return &Compiler{signatures: p.Signatures, implementations: p.implementations, Slots: p.Slots, optimizer: plain{}}
}

// Program is a plan compiled for one choice of tables. It does not change.
type Program struct {
	Spec            *spec.Spec
	Signatures      map[string]*ir.Signature
	implementations map[string]*Implementation
	Functions       FuncCache
	Document        *Loop
	Loops           []*Loop // by number; nil for those that need not run
	Folds           []*Fold // by id
	Depth           int
	Slots           Slots
	Filter          *Projected
	embedded        *Projected // the filter of the documents that parse-xml() reads, or nil
	Records         []string   // the names of the loops' elements
	KeepsXML        bool
	MakesKeys       bool
	Rejects         bool
}

// markRoots marks the way to each loop of the document, so that a root element
// that leads to none can be refused.
func markRoots(document *ir.Scope) {
	var reached ir.Places
	root := document.Node.Places[0]
	for _, s := range document.Inner {
		sources := s.Each.Sources()
		if len(sources) == 0 && (s.Each.Item != ir.NodesKind || s.Each.Places.AnyEmbedded()) {
			sources = ir.Places{root}
		}
		reached = reached.With(sources...)
	}
	if len(reached) == 0 ||
		slices.ContainsFunc(reached, func(p *ir.Place) bool { return p == root || p.Test == ir.AnyChild() }) {
		reached = reached.With(root.Child(ir.AnyElement(), false))
	}
	reached.Want(0)
	reached.Upward(func(p *ir.Place) { p.LeadsToLoop = true })
}

// WrongRoot returns the message for a root element that leads to no loop.
func (p *Program) WrongRoot(root *xmlscan.Name) *fault.Error {
	var expected []string
	hint := ""
	for _, edge := range p.Filter.edges {
		if edge.LeadsToLoop {
			if tag := "<" + edge.Test.Label + ">"; !slices.Contains(expected, tag) {
				expected = append(expected, tag)
			}
			if edge.Test.Label == root.Local {
				hint = fmt.Sprintf(" in another namespace than %q; see [namespaces]", root.URI)
			}
		}
	}
	return fault.New(fault.WrongRoot, "the root element is <%s>, but the map's loops start at %s%s",
		root.Raw,
		strings.Join(expected, " or "), hint)
}
