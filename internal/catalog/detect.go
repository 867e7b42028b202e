package catalog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/output"
)

// HeadSize is how much of a document detection sees. The map language fixes it.
const HeadSize = 64 << 10

// Detector picks maps for one document after another, on one goroutine at a time.
type Detector struct {
	panels []*panel
	mender mender
}

// A candidate is a map that has a test. It is also the table whose one row says that the test passed.
type candidate struct {
	entry Entry
	Header
	passed bool
}

func (c *candidate) NewEncoder() output.Encoder { return output.Packer{} }

func (c *candidate) Write([]byte) error {
	c.passed = true
	return nil
}

// A panel runs, in one pass, the tests of maps that agree on what names mean.
type panel struct {
	spec       engine.Spec
	candidates []*candidate
	runner     *engine.Runner
	out        engine.Output
}

// NewDetector compiles the maps' tests. A team's map that is broken is an
// error, since it might be the one that a document calls for.
func (c Catalog) NewDetector() (*Detector, error) {
	d := &Detector{}
	for _, entry := range c {
		header, err := entry.Header()
		if err != nil {
			return nil, err
		}
		if header.test != "" {
			d.seat(&candidate{entry: entry, Header: header})
		}
	}
	for _, p := range d.panels {
		if err := p.compile(); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Detector) seat(c *candidate) {
	at := slices.IndexFunc(d.panels, func(p *panel) bool { return p.agreesWith(c.scope) })
	if at < 0 {
		at, d.panels = len(d.panels), append(d.panels, &panel{spec: engine.Spec{
			KeepSpace:  c.scope.KeepSpace,
			Namespaces: map[string]string{}, Params: map[string]string{}, Lookups: map[string]map[string]string{},
		}})
	}
	p := d.panels[at]
	maps.Copy(p.spec.Namespaces, c.scope.Namespaces)
	maps.Copy(p.spec.Params, c.scope.Params)
	maps.Copy(p.spec.Lookups, c.scope.Lookups)
	p.candidates = append(p.candidates, c)
	p.out.Tables = append(p.out.Tables, engine.Table{Rows: c})
	p.spec.Document.Loops = append(p.spec.Document.Loops, engine.Loop{
		Name:    c.entry.Name,
		Each:    engine.Expr{Text: "/"},
		Where:   engine.Expr{Text: c.test, ID: len(p.candidates)},
		Columns: []engine.Column{{Name: "passed", Value: engine.Expr{Text: "''"}}},
	})
}

func (p *panel) agreesWith(other engine.Spec) bool {
	same := func(a, b string) bool { return a == b }
	_, pinned := p.spec.Namespaces[""]
	_, otherPinned := other.Namespaces[""]
	return pinned == otherPinned && p.spec.KeepSpace == other.KeepSpace &&
		agree(p.spec.Namespaces, other.Namespaces, same) && agree(p.spec.Params, other.Params, same) &&
		agree(p.spec.Lookups, other.Lookups, maps.Equal)
}

// agree reports whether the keys that both have mean the same in each.
func agree[V string | map[string]string](a, b map[string]V, equal func(V, V) bool) bool {
	for key, value := range b {
		if first, shared := a[key]; shared && !equal(first, value) {
			return false
		}
	}
	return true
}

func (p *panel) compile() error {
	plan, faults := engine.Compile(&p.spec)
	if faults != nil {
		return p.explain(faults[0])
	}
	p.runner = plan.NewRunner(engine.Options{Jobs: 1, Rejects: true})
	// A test that cannot be worked out, as when it takes words for a number, has not passed.
	p.out.Reject = func(*engine.RecordError) error { return nil }
	return nil
}

// explain has the faulty map compiled alone, which gives the fault's line.
func (p *panel) explain(fault *engine.SpecError) error {
	if fault.ID == 0 {
		return fault
	}
	entry := p.candidates[fault.ID-1].entry
	m, err := entry.Load()
	if err == nil {
		_, err = m.Compile(nil)
	}
	return cmp.Or(err, fmt.Errorf("the detect test of %s: %w", entry, fault))
}

// ReadHead reads what Detect needs of a document, reusing buffer. The bytes
// that came before an error are returned with it.
func ReadHead(document io.Reader, buffer []byte) ([]byte, error) {
	head := bytes.NewBuffer(slices.Grow(buffer[:0], HeadSize+bytes.MinRead))
	_, err := head.ReadFrom(io.LimitReader(document, HeadSize))
	return head.Bytes(), err
}

// Detect picks the map for a document, given its name and its first HeadSize
// bytes in UTF-8, or all of a shorter one. It returns false if no test passes,
// and an error if the best maps tie.
func (d *Detector) Detect(ctx context.Context, name string, head []byte) (Entry, bool, error) {
	passed, err := d.passing(ctx, name, head)
	if err != nil || len(passed) == 0 {
		return Entry{}, false, err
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

func (d *Detector) passing(ctx context.Context, name string, head []byte) ([]*candidate, error) {
	if len(head) < HeadSize { // the whole document, which seldom needs mending
		if passed, err := d.run(ctx, name, head); err == nil {
			return passed, nil
		}
	}
	passed, err := d.run(ctx, name, d.mender.mend(ctx, head[:min(len(head), HeadSize)]))
	if _, beyondMending := errors.AsType[*engine.DocumentError](err); beyondMending {
		return nil, nil
	}
	return passed, err
}

func (d *Detector) run(ctx context.Context, name string, document []byte) (passed []*candidate, err error) {
	for _, p := range d.panels {
		for _, c := range p.candidates {
			c.passed = false
		}
		reader := bytes.NewReader(document)
		if _, err := p.runner.Run(ctx, engine.Input{Name: name, Reader: reader, Reread: reader}, p.out); err != nil {
			return nil, err
		}
		for _, c := range p.candidates {
			if c.passed {
				passed = append(passed, c)
			}
		}
	}
	return passed, nil
}
