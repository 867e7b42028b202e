package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/detect"
	"github.com/xmlrows/xmlrows/internal/engine"
)

// Detector picks maps for one document after another, on one goroutine at a time.
type Detector struct {
	candidates []*candidate
	tests      *detect.Tests // in the same order
}

// A candidate is a map that has a test.
type candidate struct {
	entry Entry
	Header
}

// NewDetector compiles the maps' tests. A team's map that is broken is an
// error, since it might be the one that a document calls for.
func (c Catalog) NewDetector() (*Detector, error) {
	d := &Detector{}
	var tests []detect.Test
	for _, entry := range c {
		header, err := entry.Header()
		if err != nil {
			return nil, err
		}
		if header.test.Text != "" {
			d.candidates, tests = append(d.candidates, &candidate{entry, header}), append(tests, header.test)
		}
	}
	var fault *engine.SpecError
	if d.tests, fault = detect.Compile(tests...); fault != nil {
		return nil, d.explain(fault)
	}
	return d, nil
}

// explain has the faulty map compiled alone, which gives the fault's line.
func (d *Detector) explain(fault *engine.SpecError) error {
	if fault.ID == 0 {
		return fault
	}
	entry := d.candidates[fault.ID-1].entry
	m, err := entry.Load()
	if err == nil {
		_, err = m.Compile(nil)
	}
	return cmp.Or(err, fmt.Errorf("the detect test of %s: %w", entry, fault))
}

// Detect picks the map for a document, given its name and its head. It returns
// false if no test passes, and an error if the best maps tie.
func (d *Detector) Detect(ctx context.Context, name string, head []byte) (Entry, bool, error) {
	indexes, err := d.tests.Passing(ctx, name, head)
	if err != nil || len(indexes) == 0 {
		return Entry{}, false, err
	}
	var passed []*candidate
	for _, i := range indexes {
		passed = append(passed, d.candidates[i])
	}
	best := slices.MaxFunc(passed, compareRank)
	var tied []string
	for _, c := range passed {
		if compareRank(c, best) == 0 {
			tied = append(tied, c.entry.String())
		}
	}
	if len(tied) > 1 {
		return Entry{}, false, fmt.Errorf("%s fits the maps %s equally, at priority %d; choose one with -m, or give one a higher priority",
			name, strings.Join(tied, " and "), best.Priority)
	}
	return best.entry, true, nil
}

// compareRank puts a team's own formats above all others. Its stand-in for a
// built-in map competes as the original would, so that an edited rss does not
// take the product feeds as well.
func compareRank(a, b *candidate) int {
	rank := func(e Entry) (own, team int) {
		switch {
		case e.Path == "":
			return 0, 0
		case e.shadows:
			return 0, 1
		}
		return 1, 1
	}
	aOwn, aTeam := rank(a.entry)
	bOwn, bTeam := rank(b.entry)
	return cmp.Or(cmp.Compare(aOwn, bOwn), cmp.Compare(a.Priority, b.Priority), cmp.Compare(aTeam, bTeam))
}
