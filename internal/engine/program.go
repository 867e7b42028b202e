package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// target says what a program is compiled for.
type target struct {
	tables    []bool     // by loop number: which are written
	rejects   bool       // bad records are set aside
	explained *explained // receives notes on each expression, unless it is nil
}

// compileFor compiles the loops that a target needs. The resolved spec must not be used again.
func compileFor(r *resolved, implementations map[string]*implementation, to target) *program {
	p := &program{
		spec: r.spec, signatures: r.signatures, implementations: implementations,
		loops: make([]*loop, len(to.tables)), rejects: to.rejects,
	}
	c := p.extend()
	c.loops, c.explained = map[*scope]*loop{}, to.explained
	p.document = c.loop(r.document, p, to.tables)
	markRoots(r.document)
	if to.explained != nil {
		to.explained.root = r.root()
	}
	p.folds, p.functions = c.folds, c.functions
	p.keepsXML, p.makesKeys = c.keepsXML, c.makesKeys
	p.slots = c.slots
	p.filter = project(r, p.folds)
	return p
}

// extend returns a compiler whose functions can run on one machine with the program's.
func (p *program) extend() *compiler {
	return &compiler{signatures: p.signatures, implementations: p.implementations, slots: p.slots}
}

// program is a plan compiled for one choice of tables. It does not change.
type program struct {
	spec            *Spec
	signatures      map[string]*signature
	implementations map[string]*implementation
	functions       functionsOf
	document        *loop
	loops           []*loop // by number; nil for those that need not run
	folds           []*fold // by id
	depth           int
	slots           slots
	filter          *projected
	deepTests       []nodeTest // of the loops' steps that look at any depth
	deepNames       uint64
	records         []string // the names of the loops' elements
	keepsXML        bool
	makesKeys       bool
	rejects         bool
}

// markRoots marks the way to each loop of the document, so that a root element
// that leads to none can be refused.
func markRoots(document *scope) {
	var reached places
	for _, s := range document.inner {
		reached = reached.with(s.each.places...)
	}
	root := document.node.places[0]
	if len(reached) == 0 || slices.ContainsFunc(reached, func(p *place) bool { return p == root || p.test == anyChild() }) {
		reached = reached.with(root.child(anyElement(), false))
	}
	reached.want(0)
	reached.upward(func(p *place) { p.leadsToLoop = true })
}

func (p *program) wrongRoot(root *xmlscan.Name) string {
	var expected []string
	hint := ""
	for _, edge := range p.filter.edges {
		if edge.leadsToLoop {
			expected = addOnce(expected, "<"+edge.test.label+">")
			if edge.test.label == root.Local {
				hint = fmt.Sprintf(" in another namespace than %q; see [namespaces]", root.URI)
			}
		}
	}
	return fmt.Sprintf("the root element is <%s>, but the map's loops start at %s%s", root.Raw, strings.Join(expected, " or "), hint)
}
