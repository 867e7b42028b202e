package engine

// target says what a program is compiled for.
type target struct {
	tables    []bool     // by loop number: which are written
	rejects   bool       // bad records are set aside
	explained *explained // receives notes on each expression, unless it is nil
}

// compileProgram compiles the loops that a target needs. The resolved spec must not be used again.
func compileProgram(r *resolved, implementations map[string]*implementation, to target) *program {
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
