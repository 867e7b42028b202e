package choose

import (
	"bytes"
	"context"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
	"github.com/xmlrows/xmlrows/internal/mapping/coverage"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

// Limits on coverage.Fit.Loss. Real feeds, invoices and statements lose up to 0.62,
// and exports of Jira, WordPress and OData from 0.88, most of them far more.
const (
	maxLoss = 0.8
	// maxLaterLoss is for the rest of a batch, where a doubtful case should not stop the run.
	maxLaterLoss = 1.1
)

// Unread says what a ready map does not read in the head of a document.
type Unread struct {
	Map, Document string
	Paths         []string
}

// MisfitError means that a later document passes the test of the map chosen for
// the first, but would lose the substance of its records.
type MisfitError struct{ Map, First, Document string }

func (e *MisfitError) Error() string {
	return fmt.Sprintf("the input mixes formats: %s is %s, but that map would leave much of %s unread",
		display.Text(e.First), e.Map, display.Text(e.Document))
}

// consider takes or declines a ready map whose test the current head has passed.
func (c *Chooser) consider(ctx context.Context, b *Batch, entry catalog.Entry, d *input.Document) error {
	m, err := entry.Load()
	if err != nil {
		return MapError{err}
	}
	plan, err := m.Compile(c.Params)
	if err != nil {
		return MapError{err}
	}
	fit := c.measure(ctx, plan)
	switch {
	case isJudged(entry) && fit.Loss() > maxLoss:
		b.declined = &entry
	case b.First != "":
		return mixed(b.First, "fits no ready map", d, "is "+entry.Name)
	default:
		b.First, b.entry, b.ready, b.plan, b.unread = d.Name, &entry, m, plan, fit.Unread
	}
	return nil
}

// reconsider judges a document of the run. One without new paths holds only
// fields that have been judged, which keeps a batch of like files quick.
func (c *Chooser) reconsider(ctx context.Context, b *Batch, d *input.Document) error {
	c.tellUnread(b, b.First, b.unread)
	if !c.Detector.SawNewPaths() {
		return nil
	}
	fit := c.measure(ctx, b.plan)
	if isJudged(*b.entry) && fit.Loss() > maxLaterLoss {
		misfit := &MisfitError{Map: b.entry.Name, First: b.First, Document: d.Name}
		return fault.Errorf("%w; convert to a folder, where each format gets a subfolder, "+
			"or read them all with %s or %s",
			misfit, fault.Infer.Name(), fault.Map.To(b.entry.Name))
	}
	c.tellUnread(b, d.Name, fit.Unread)
	return nil
}

// isJudged is false for a team's map, which reads as little as its author wants.
func isJudged(entry catalog.Entry) bool { return entry.Path == "" }

func (c *Chooser) measure(ctx context.Context, plan *engine.Plan) coverage.Fit {
	survey, head := outline.NewSurvey(c.DTD, c.Input), bytes.NewReader(c.head)
	_, _ = survey.Add(ctx, input.Document{Reader: head, Reread: head}) // it counts as far as the cut, or a fault
	return coverage.Measure(survey.Unfolded(), plan)
}

func (c *Chooser) tellUnread(b *Batch, document string, paths []string) {
	if len(paths) > 0 && !b.toldUnread && c.Unread != nil {
		b.toldUnread = true
		c.Unread(Unread{Map: b.entry.Name, Document: document, Paths: paths})
	}
}
