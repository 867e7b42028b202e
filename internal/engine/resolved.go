package engine

// resolved is a spec with all its expressions resolved. Compiling marks its places, so it serves one program.
type resolved struct {
	spec       *Spec
	document   *scope
	symbols    *symbols
	signatures map[string]*signature
	tested     []TestedPath
}

// resolve resolves every expression, or returns all their faults.
func resolve(s *Spec, signatures map[string]*signature) (*resolved, []*Error) {
	r := &resolver{spec: s, symbols: newSymbols(s.Namespaces), functions: signatures}
	r.resolveDocument()
	if r.faults != nil {
		return nil, r.faults
	}
	return &resolved{spec: s, document: r.document.scope, symbols: r.symbols, signatures: signatures, tested: r.tested}, nil
}

// root returns the place of the document.
func (r *resolved) root() *place { return r.document.node.places[0] }
