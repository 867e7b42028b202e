package outline

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// trialNodes are counted by their labels before a survey decides whether to go on doing so.
// That is some hundreds of wide records, and takes a few milliseconds.
const trialNodes = 100_000

// FindPivots makes the survey look for names that are written as values. It must come before the first document.
// The elements at the given paths are pivoted whatever their names look like.
func (s *Survey) FindPivots(paths []string) {
	for _, path := range paths {
		s.asked = append(s.asked, parseRequest(path))
	}
	s.labelled = newLabeller(s.asked)
}

// count gives a block to both tallies, on a core each.
func (s *Survey) count(b *xmlscan.Block) {
	if s.labelled == nil {
		s.tally.block(b)
		return
	}
	panicked := make(chan any, 1)
	go func() {
		defer func() { panicked <- recover() }()
		s.tally.block(b)
	}()
	s.labelled.block(b)
	if value := <-panicked; value != nil {
		panic(value) // on the caller's goroutine, where it can be caught
	}
	s.reviewLabels(len(b.Nodes))
}

// reviewLabels stops the counting by labels if the start of the input has shown nothing to pivot.
func (s *Survey) reviewLabels(nodes int) {
	if s.trialNodes < trialNodes && s.asked == nil && !s.labelled.gaveUp {
		s.trialNodes += nodes
		s.labelled.gaveUp = s.trialNodes >= trialNodes && s.pivoted() == nil
	}
	if s.labelled.gaveUp {
		s.labelled = nil
	}
}

// Pivoted returns a folded snapshot in which each name that is part of a schema has an Element of its own, with
// a Label. The error is about a path that was given to FindPivots.
func (s *Survey) Pivoted() (*Outline, error) {
	o := s.pivoted()
	if o == nil {
		o = s.Snapshot().Fold()
	}
	for _, r := range s.asked {
		if err := r.check(s.tally.document, o.Document); err != nil {
			return nil, err
		}
	}
	return o, nil
}

// pivoted returns nil if there is nothing to pivot.
func (s *Survey) pivoted() *Outline {
	if s.labelled == nil {
		return nil
	}
	document := s.labelled.snapshot()
	j := judge{labels: map[Label]*Label{}, pools: map[*Element][]*Element{}, verdicts: map[poolKey]bool{}}
	plain := s.Snapshot().Fold().Document
	j.pool(document, plain)
	j.settle(document, plain, nil)
	if j.pivots == 0 || document.size() > maxSize {
		return nil
	}
	if fold(document); !nestsAreSound(document) {
		return nil
	}
	return &Outline{Document: document, Bytes: s.bytes}
}

// nestsAreSound reports whether each node in a nest is counted by just one Element,
// and a search for the members at any depth finds none that has or is inside a label.
func nestsAreSound(document *Element) bool {
	for _, e := range document.Reach() {
		for _, c := range e.Children {
			if e.Nest == nil || c.Label == nil {
				continue
			}
			overlaps := func(other *Child) bool {
				if other.Label == nil {
					return other.Local == c.Local || c.Label.AnyKind
				}
				return other != c && (other.Label.By != c.Label.By || other.Label.Text == c.Label.Text)
			}
			isMember := func(inner *Element) bool {
				return slices.ContainsFunc(e.Nest.Members, func(m *Element) bool { return m.Local == inner.Local })
			}
			if c.Label.Way >= ByPlace || slices.ContainsFunc(e.Children, overlaps) ||
				slices.ContainsFunc(c.Reach(), isMember) {
				return false
			}
		}
	}
	return true
}
