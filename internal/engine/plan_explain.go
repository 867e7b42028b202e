package engine

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

func (p *Plan) explain() *eval.Explained {
	p.explainOnce.Do(func() {
		p.explained = &eval.Explained{Rows: map[int]ir.Places{}, Values: map[*ir.Place]bool{}}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.build(p.tables, false, p.explained)
		for _, n := range p.explained.Notes {
			for _, at := range n.Values {
				p.explained.Values[at] = true
			}
		}
	})
	return p.explained
}

// Explain describes each loop's each, where, checks and columns. A stash counts where it is used.
func (p *Plan) Explain() []spec.Explanation {
	var all []spec.Explanation
	for _, n := range p.explain().Notes {
		all = append(all, n.Explain())
	}
	return all
}

// Wanted lists the paths that an expression reads, such as /a/b/@c.
func (p *Plan) Wanted(id int) []string {
	for _, n := range p.explain().Notes {
		if n.ID == id {
			return n.Paths.Names()
		}
	}
	return nil
}

// TestedPaths lists the tested paths of all expressions.
func (p *Plan) TestedPaths() []TestedPath { return p.tested }
