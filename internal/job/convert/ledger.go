package convert

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// A ledger takes a run's events in order: it writes the rows, passes on the
// rejects and keeps the counts.
type ledger struct {
	job *Job
	// levels[0] counts what is final. Each open eventHold adds a level: one for
	// an archive, one for a document.
	levels  [3]level
	depth   int
	checks  []failedCheck
	rowless RowlessFiles

	rejectedRecords, rejectedFiles int64
}

type level struct {
	events spool.Buffer
	counts Stats
}

func newLedger(j *Job) *ledger {
	l := &ledger{job: j}
	for i := range l.levels {
		l.levels[i].counts = NewStats(j.Map)
	}
	return l
}

func (l *ledger) take(kind int, data []byte) error {
	top := &l.levels[l.depth]
	switch {
	case kind == eventCounts:
		top.counts.addPacked(data)
		return nil
	case kind == eventHold:
		l.depth++
		return nil
	case kind == eventRelease:
		l.depth--
		l.levels[l.depth].counts.add(top.counts)
		top.counts.clear()
		return top.events.Drain(l.take)
	case kind == eventDiscard:
		l.depth--
		top.counts.clear()
		return top.events.Close()
	case l.depth > 0:
		return top.events.Add(kind, data)
	case kind == eventRejectRecord:
		l.rejectedRecords++
		return l.job.Reject(Reject{RecordError: unpackRecord(data)})
	case kind == eventRejectFile:
		l.rejectedFiles++
		return l.job.Reject(Reject{RecordError: unpackRecord(data), WholeFile: true})
	case kind == eventRowless:
		l.rowless.add(unpackRowless(data))
		return nil
	case kind == eventWarn:
		l.checks = noteFailure(l.checks, unpackRecord(data))
		return nil
	}
	return l.job.Tables[kind].Rows.Write(data)
}

// rowsSoFar counts a table's rows, held ones included.
func (l *ledger) rowsSoFar(loop int) (rows int64) {
	for i := range l.depth + 1 {
		rows += l.levels[i].counts.Loops[loop].Rows
	}
	return rows
}

func (l *ledger) atLimit() bool {
	return l.job.Limit > 0 && !slices.ContainsFunc(l.job.Tables, func(t Table) bool {
		return l.rowsSoFar(t.Loop) < l.job.Limit
	})
}

func (l *ledger) stats() Stats {
	s := l.levels[0].counts
	s.RejectedRecords, s.RejectedFiles = l.rejectedRecords, l.rejectedFiles
	for _, check := range l.checks {
		s.FailedWarns += check.count
	}
	return s
}

func (l *ledger) close() {
	for i := range l.levels {
		_ = l.levels[i].events.Close() // only a failed run has anything left
	}
}
