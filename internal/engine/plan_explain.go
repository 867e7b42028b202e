package engine

func (p *Plan) explain() *explained {
	p.explainOnce.Do(func() {
		p.explained = &explained{rows: map[int]places{}, values: map[*place]bool{}}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.build(p.tables, false, p.explained)
		for _, n := range p.explained.notes {
			for _, at := range n.values {
				p.explained.values[at] = true
			}
		}
	})
	return p.explained
}

// Explain describes each loop's each, where, checks and columns. A stash counts where it is used.
func (p *Plan) Explain() []Explanation {
	var all []Explanation
	for _, n := range p.explain().notes {
		all = append(all, n.explain())
	}
	return all
}

// Wanted lists the paths that an expression reads, such as /a/b/@c.
func (p *Plan) Wanted(id int) []string {
	for _, n := range p.explain().notes {
		if n.ID == id {
			return n.paths.names()
		}
	}
	return nil
}

// TestedPaths lists the tested paths of all expressions.
func (p *Plan) TestedPaths() []TestedPath { return p.tested }
