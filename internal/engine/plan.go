// Package engine evaluates the loops and expressions of a map over a stream of
// XML. It gives the rows that the whole document in memory would give, while
// holding a few blocks of it and whatever the expressions must keep.
//
// Compile resolves the expressions (resolve*.go, paths.go) and turns them into
// functions (compile*.go, functions*.go). A run takes each block through the
// scanner, the stitcher (stitch.go), which folds what spans blocks, and a walker
// (walk.go), which writes the rows. schedule.go spreads that over the cores.
// For records of a layout that recurs (layout.go), the row is compiled anew (specializer*.go).
package engine

import (
	"fmt"
	"sync"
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
func Compile(spec *Spec) (*Plan, []*Error) {
	p := &Plan{spec: *spec, library: newLibrary(spec), programs: map[string]*program{}}
	var list func(loops []Loop)
	list = func(loops []Loop) {
		for i := range loops {
			p.tables = append(p.tables, len(loops[i].Columns) > 0)
			list(loops[i].Loops)
		}
	}
	list(spec.Document.Loops)
	var faults []*Error
	p.unused, faults = resolve(&p.spec, p.library.signatures)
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
		r, _ = resolve(&p.spec, p.library.signatures) // Compile has found no fault
	}
	return compileFor(r, p.library.implementations, target{tables: tables, rejects: rejects, explained: explain})
}
