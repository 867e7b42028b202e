// Package engine evaluates the loops and expressions of a map over a stream of
// XML. It gives the rows that the whole document in memory would give, while
// holding a few blocks of it and whatever the expressions must keep.
//
// Compile resolves the expressions (resolve*.go, paths.go) and turns them into
// functions (compile*.go, functions*.go). A run takes each block through the
// scanner, the stitcher (stitch.go), which folds what spans blocks, and a walker
// (walk.go), which writes the rows. schedule.go spreads that over the cores.
// For records of a form that recurs (form.go), the row is compiled anew (tailor*.go).
package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Plan is a compiled Spec. It may be shared between goroutines.
type Plan struct {
	spec    Spec
	tables  []bool // which loops have columns
	library *library
	tested  []TestedPath

	mu       sync.Mutex
	programs map[string]*program
	unused   *resolved // compiling marks the places, so each program needs its own

	explainOnce sync.Once
	explained   *explained
}

// Compile plans a Spec, or returns all its faults. The Spec must not change afterwards.
func Compile(spec *Spec) (*Plan, []*SpecError) {
	p := &Plan{spec: *spec, library: newLibrary(spec), programs: map[string]*program{}}
	var list func(loops []Loop)
	list = func(loops []Loop) {
		for i := range loops {
			p.tables = append(p.tables, len(loops[i].Columns) > 0)
			list(loops[i].Loops)
		}
	}
	list(spec.Document.Loops)
	var faults []*SpecError
	p.unused, faults = resolveSpec(&p.spec, p.library.signatures)
	if faults != nil {
		return nil, faults
	}
	p.tested = p.unused.tested
	return p, nil
}

func programKey(tables []bool, rejects bool) string { return fmt.Sprint(tables, rejects) }

// program returns the plan compiled for some of its tables.
func (p *Plan) program(tables []bool, rejects bool) *program {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := programKey(tables, rejects)
	if p.programs[key] == nil {
		p.programs[key] = p.build(tables, rejects, nil)
	}
	return p.programs[key]
}

func (p *Plan) build(tables []bool, rejects bool, explain *explained) *program {
	r := p.unused
	p.unused = nil
	if r == nil {
		r, _ = resolveSpec(&p.spec, p.library.signatures) // Compile has found no fault
	}
	return compileProgram(r, p.library.implementations, target{tables: tables, rejects: rejects, explained: explain})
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
