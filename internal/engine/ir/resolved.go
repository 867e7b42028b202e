package ir

import "github.com/xmlrows/xmlrows/internal/engine/spec"

// Resolved is a spec with all its expressions resolved. Compiling marks its places, so it serves one program.
type Resolved struct {
	Spec       *spec.Spec
	Document   *Scope
	Symbols    *Symbols
	Signatures map[string]*Signature
	Tested     []TestedPath
	Embedded   *Place // of every document that parse-xml() reads, or nil
}

// Resolve resolves every expression, or returns all their faults.
func Resolve(s *spec.Spec, signatures map[string]*Signature) (*Resolved, []*spec.Error) {
	r := &resolver{spec: s, symbols: newSymbols(s.Namespaces), functions: signatures}
	r.resolveDocument()
	if r.faults != nil {
		return nil, r.faults
	}
	return &Resolved{
		Spec: s, Document: r.document.Scope, Symbols: r.symbols, Signatures: signatures, Tested: r.tested,
		Embedded: r.embedded,
	}, nil
}

// Root returns the place of the document.
func (r *Resolved) Root() *Place { return r.Document.Node.Places[0] }
