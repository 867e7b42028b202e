package convert

import (
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// shownFailures of one warn are enough to see what they have in common.
const shownFailures = 5

// Result is what is known once a run has ended.
type Result struct {
	Stats
	// Rowless is looked for only among several files and in archives, and not under a limit.
	Rowless    RowlessFiles
	PassedOver Names // the files of folders and archives that were not read

	job        *Job
	converters []*converter
	checks     []failedCheck
	hasSigned  bool
}

// A failedCheck gathers the failures of one warn, the cut-off files, or the documents that no loop starts in.
type failedCheck struct {
	loop, label string
	first       []*fault.RecordError
	count       int64
}

func noteFailure(checks []failedCheck, e *fault.RecordError) []failedCheck {
	at := slices.IndexFunc(checks, func(c failedCheck) bool {
		return c.loop == e.Loop && c.label == e.Label && c.first[0].Kind == e.Kind
	})
	if at < 0 {
		at, checks = len(checks), append(checks, failedCheck{loop: e.Loop, label: e.Label})
	}
	if checks[at].count++; checks[at].count <= shownFailures {
		checks[at].first = append(checks[at].first, e)
	}
	return checks
}

// Warnings lists the map's own, the first failures of each warn, then, unless the map
// turns that off, what never matched, and then the files that gave no row or were passed over.
func (r *Result) Warnings() []string {
	warnings := slices.Clone(r.job.Map.Warnings)
	for _, check := range r.checks {
		for _, failure := range check.first {
			warnings = append(warnings, failure.Error())
		}
		if more := check.count - shownFailures; more > 0 {
			warnings[len(warnings)-1] += fmt.Sprintf(" (and %d more like it)", more)
		}
	}
	if r.job.Map.WarnUnmatched {
		for _, u := range r.Unmatched() {
			warnings = append(warnings, u.String())
		}
	}
	if r.hasSigned {
		warnings = append(warnings, "the signatures of .p7m files are not checked")
	}
	return slices.Concat(warnings, r.Rowless.Warnings(), describePassedOver(r.PassedOver))
}

// seen gathers the element and attribute paths of every document.
func (r *Result) seen() (all xmlscan.Seen) {
	for _, c := range r.converters {
		all.Add(c.runner.SeenPaths())
	}
	return all
}

// Unmatched lists what never matched in the run.
func (r *Result) Unmatched() []Unmatched { return r.job.Unmatched(r.Stats, r.seen) }
