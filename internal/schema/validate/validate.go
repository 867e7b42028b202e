// Package validate checks documents against an XML Schema, block by block, from the scanner's tape.
//
// Memory is a few blocks, the open elements, and the values of keys and references.
//
// An element that lies within one block is validated on any core, on a guess of its declaration that goes by names
// alone. One core then follows the elements that span blocks, steps their content models, and takes over each result
// whose guess was right. Whatever concerns more than one element, such as a key, is an event that this core applies.
// Faults are events too, so they come in the same order for any number of cores.
package validate

import (
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Schema is a schema ready to validate with. Goroutines may share it.
type Schema struct {
	model *model.Schema

	mu   sync.Mutex
	idle []*checker
}

// New returns a Schema, which compiles each component when a document first uses it.
func New(components *model.Schema) *Schema { return &Schema{model: components} }

// take returns a checker that no other goroutine has, to be given back.
func (s *Schema) take() *checker {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return newChecker(s.model)
	}
	c := s.idle[last]
	s.idle = s.idle[:last]
	return c
}

func (s *Schema) giveBack(c *checker) {
	c.tape, c.nodes = nil, nil
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, c)
}

// Judge validates one file, which may hold several documents. It implements xmlscan.Judge.
type Judge struct {
	schema *Schema
	// open is the elements that were open after the latest block, for guessing their xsi:type.
	open atomic.Pointer[[]openElement]

	mu       sync.Mutex
	previews map[*xmlscan.Block]*preview
	spare    []*preview

	ordered
}

// NewJudge returns a judge whose keys and references may take maxMemory bytes. It must be closed.
func (s *Schema) NewJudge(maxMemory int64) *Judge {
	j := &Judge{schema: s, previews: map[*xmlscan.Block]*preview{}}
	j.checker, j.tables.limit = s.take(), maxMemory
	j.tables.ordered = &j.ordered
	return j
}

// Close ends the use of the judge. No other call may be in progress.
func (j *Judge) Close() { j.schema.giveBack(j.checker) }

// Preview implements xmlscan.Judge.
func (j *Judge) Preview(b *xmlscan.Block) {
	p := &preview{}
	j.mu.Lock()
	if last := len(j.spare) - 1; last >= 0 {
		p, j.spare = j.spare[last], j.spare[:last]
	}
	j.previews[b] = p
	j.mu.Unlock()

	p.open = nil
	if open := j.open.Load(); open != nil {
		p.open = *open
	}
	c := j.schema.take()
	p.fill(c, b)
	j.schema.giveBack(c)
}

// Decide implements xmlscan.Judge.
func (j *Judge) Decide(b *xmlscan.Block, isPreviewed bool) []xmlscan.Breach {
	j.mu.Lock()
	p := j.previews[b]
	delete(j.previews, b)
	j.mu.Unlock()

	if isPreviewed {
		j.take(b, p)
	} else {
		j.take(b, &preview{})
	}
	if !b.Last {
		open := j.openElements(b)
		j.open.Store(&open)
	}
	if p != nil {
		j.mu.Lock()
		j.spare = append(j.spare, p)
		j.mu.Unlock()
	}
	return j.breaches
}
