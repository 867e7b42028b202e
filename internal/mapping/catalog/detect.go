package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
)

// Detector picks maps for one document after another, on one goroutine at a time.
type Detector struct {
	catalog Catalog
	headers map[Entry]Header
	all     *contest // nil until a second document comes, or the likely maps do not fit the first
	first   *verdict
	isNew   bool
}

// A contest is the compiled tests of some maps.
type contest struct {
	candidates []*candidate
	tests      *detect.Tests // in the same order
}

// A verdict is kept because a run looks at its first document twice.
type verdict struct {
	name, head string
	entry      Entry
	found      bool
}

// A candidate is a map that has a test.
type candidate struct {
	entry Entry
	Header
}

// NewDetector checks the tests of a team's maps. One that is broken is an
// error, since it might be the one that a document calls for.
func (c Catalog) NewDetector() (*Detector, error) {
	d := &Detector{catalog: c, headers: map[Entry]Header{}}
	if _, err := d.compile(func(string) bool { return false }); err != nil {
		return nil, err
	}
	return d, nil
}

// compile takes a team's maps, and the built-in ones whose name is admitted.
func (d *Detector) compile(admits func(name string) bool) (*contest, error) {
	c := &contest{}
	var tests []detect.Test
	for _, entry := range d.catalog {
		if entry.Path == "" && !admits(entry.Name) {
			continue
		}
		header, isRead := d.headers[entry]
		if !isRead {
			var err error
			if header, err = entry.Header(); err != nil {
				return nil, err
			}
			d.headers[entry] = header
		}
		if header.test.Text != "" && !d.catalog.hasAny(header.testFrom) {
			c.candidates, tests = append(c.candidates, &candidate{entry, header}), append(tests, header.test)
		}
	}
	var fault *spec.Error
	if c.tests, fault = detect.Compile(tests...); fault != nil {
		return nil, c.explain(fault)
	}
	return c, nil
}

// explain has the faulty map compiled alone, which gives the fault's line.
func (c *contest) explain(fault *spec.Error) error {
	if fault.ID == 0 {
		return fault
	}
	entry := c.candidates[fault.ID-1].entry
	m, err := entry.Load()
	if err == nil {
		_, err = m.Compile(nil)
	}
	return cmp.Or(err, fmt.Errorf("the detect test of %s: %w", entry, fault))
}

// Detect picks the map for a document, given its name and its head. It returns
// false if no test passes, and an error if the best maps tie.
func (d *Detector) Detect(ctx context.Context, name string, head []byte) (entry Entry, found bool, err error) {
	if v := d.first; v != nil && v.name == name && v.head == string(head) {
		d.isNew = false
		return v.entry, v.found, nil
	}
	d.isNew = true
	if d.first == nil {
		// Compiling every test would take a tenth of a small conversion.
		likely, err := d.compile(namedIn(head))
		if err != nil {
			return Entry{}, false, err
		}
		if entry, found, err = likely.pick(ctx, name, head); err != nil {
			return Entry{}, false, err
		}
	}
	if !found {
		if d.all == nil {
			if d.all, err = d.compile(func(string) bool { return true }); err != nil {
				return Entry{}, false, err
			}
		}
		entry, found, err = d.all.pick(ctx, name, head)
		d.isNew = d.all.tests.SawNewPaths()
	}
	if d.first == nil && err == nil {
		d.first = &verdict{name, string(head), entry, found}
	}
	return entry, found, err
}

// SawNewPaths reports whether the last head may have had a path that none before it had.
func (d *Detector) SawNewPaths() bool { return d.isNew }

func (c *contest) pick(ctx context.Context, name string, head []byte) (Entry, bool, error) {
	indexes, err := c.tests.Passing(ctx, name, head)
	if err != nil || len(indexes) == 0 {
		return Entry{}, false, err
	}
	var passed []*candidate
	for _, i := range indexes {
		passed = append(passed, c.candidates[i])
	}
	best := slices.MaxFunc(passed, compareRank)
	var tied []string
	for _, c := range passed {
		if compareRank(c, best) == 0 {
			tied = append(tied, c.entry.String())
		}
	}
	if len(tied) > 1 {
		return Entry{}, false, fault.Errorf("%s fits the maps %s equally, at priority %d; "+
			"choose one with %s, or give one a higher priority",
			name, strings.Join(tied, " and "), best.Priority, fault.Map.Name())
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
