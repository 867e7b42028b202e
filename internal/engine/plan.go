package engine

import (
	"fmt"
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/functions"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/join"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// Plan is a compiled Spec. It may be shared between goroutines.
type Plan struct {
	spec     spec.Spec
	tables   []bool // which loops have columns
	library  *functions.Library
	tested   []TestedPath
	optimize func(*eval.Compiler) eval.Optimizer // tests turn it off

	mu       sync.Mutex
	programs map[string]*eval.Program
	unused   *ir.Resolved // compiling marks the places, so each program needs its own

	explainOnce sync.Once
	explained   *eval.Explained
}

// Compile plans a Spec, or returns all its faults. The Spec must not change afterwards.
func Compile(s *spec.Spec) (*Plan, []*spec.Error) {
	p := &Plan{spec: *s, library: functions.New(s), optimize: join.New, programs: map[string]*eval.Program{}}
	var list func(loops []spec.Loop)
	list = func(loops []spec.Loop) {
		for i := range loops {
			p.tables = append(p.tables, len(loops[i].Columns) > 0)
			list(loops[i].Loops)
		}
	}
	list(s.Document.Loops)
	var faults []*spec.Error
	p.unused, faults = ir.Resolve(&p.spec, p.library.Signatures)
	if faults != nil {
		return nil, faults
	}
	p.tested = p.unused.Tested
	return p, nil
}

func programKey(tables []bool, rejects bool) string { return fmt.Sprint(tables, rejects) }

// program returns the plan compiled for some of its tables.
func (p *Plan) program(tables []bool, rejects bool) *eval.Program {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := programKey(tables, rejects)
	if p.programs[key] == nil {
		p.programs[key] = p.build(tables, rejects, nil)
	}
	return p.programs[key]
}

func (p *Plan) build(tables []bool, rejects bool, explain *eval.Explained) *eval.Program {
	r := p.unused
	p.unused = nil
	if r == nil {
		r, _ = ir.Resolve(&p.spec, p.library.Signatures) // Compile has found no fault
	}
	return eval.Compile(r, p.library.Implementations, eval.Target{
		Tables: tables, Rejects: rejects, Explained: explain, Optimize: p.optimize,
	})
}

// Spec returns what the plan was compiled from. Its maps and slices must not be changed.
func (p *Plan) Spec() spec.Spec { return p.spec }
