package convert

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/keyset"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// A collector takes a run's events in order: it writes the rows, passes on the
// rejects and keeps the counts.
type collector struct {
	job *Job
	// levels[0] counts what is final. Each open eventHold adds a level: one for
	// an archive, one for a document.
	levels  [3]level
	depth   int
	checks  []failedCheck
	rowless RowlessFiles
	filter  keyFilter

	rejectedRecords, rejectedFiles int64
}

type level struct {
	events spool.Buffer
	counts Stats
	keys   keyset.Mark // where its own begin
}

func newCollector(j *Job) *collector {
	c := &collector{job: j, filter: newKeyFilter(j)}
	for i := range c.levels {
		c.levels[i].counts = NewStats(j.Map)
	}
	return c
}

func (c *collector) take(kind int, data []byte) error {
	top := &c.levels[c.depth]
	switch {
	case kind == eventCounts:
		top.counts.addPacked(data)
		return nil
	case kind >= len(c.job.Tables):
		return c.takeKeyed(kind-len(c.job.Tables), data)
	case kind == eventHold:
		c.depth++
		c.levels[c.depth].keys = c.filter.keys.Mark()
		return nil
	case kind == eventRelease:
		c.depth--
		c.levels[c.depth].counts.add(top.counts)
		top.counts.clear()
		return top.events.Drain(c.take)
	case kind == eventDiscard:
		c.depth--
		top.counts.clear()
		c.filter.keys.Forget(top.keys)
		return top.events.Close()
	case c.depth > 0:
		return top.events.Add(kind, data)
	case kind == eventRejectRecord:
		return c.rejectRecord(unpackRecord(data))
	case kind == eventRejectFile:
		c.rejectedFiles++
		return c.job.Reject(Reject{RecordError: unpackRecord(data), WholeFile: true})
	case kind == eventRowless:
		c.rowless.add(unpackRowless(data))
		return nil
	case kind == eventWarn:
		c.checks = noteFailure(c.checks, unpackRecord(data))
		return nil
	}
	return c.job.Tables[kind].Rows.Write(data)
}

func (c *collector) rejectRecord(e *fault.RecordError) error {
	if e.IsMissingEnd() {
		c.checks = noteFailure(c.checks, e)
	} else {
		c.rejectedRecords++
	}
	if c.job.Reject == nil { // salvaging alone only counts them
		return nil
	}
	return c.job.Reject(Reject{RecordError: e})
}

// rowsSoFar counts a table's rows, held ones included.
func (c *collector) rowsSoFar(loop int) (rows int64) {
	for i := range c.depth + 1 {
		rows += c.levels[i].counts.Loops[loop].Rows
	}
	return rows
}

func (c *collector) atLimit() bool {
	return c.job.Limit > 0 && !slices.ContainsFunc(c.job.Tables, func(t Table) bool {
		return c.rowsSoFar(t.Loop) < c.job.Limit
	})
}

func (c *collector) stats() Stats {
	s := c.levels[0].counts
	s.RejectedRecords, s.RejectedFiles = c.rejectedRecords, c.rejectedFiles
	for _, check := range c.checks {
		switch check.first[0].Kind {
		case fault.CutOff:
			s.CutOffFiles += check.count
		case fault.WrongRoot:
			s.SkippedDocuments += check.count
		default:
			s.FailedWarns += check.count
		}
	}
	return s
}

func (c *collector) close() {
	for i := range c.levels {
		_ = c.levels[i].events.Close() // only a failed run has anything left
	}
}
