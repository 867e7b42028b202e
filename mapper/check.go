package mapper

import (
	"context"

	"github.com/xmlrows/xmlrows/internal/mapping/coverage"
)

// LoopCost is what the expressions of one loop cost:
//
//	Name        string // "" for the checks at the top of the map
//	Parent      string // the loop that it runs in, if any
//	IsTable     bool
//	Expressions []Cost
type LoopCost = coverage.LoopCost

// Cost is what one expression needs. With all lists empty, it is streamed.
//
//	Role       string   // each, where, assert, warn or column
//	Name       string   // of the check or column
//	Waits      []string // what must be read before its value is known
//	Holds      []string // what is kept in memory, and may grow with the document
//	Scans      []string // paths whose every node each row goes through, which takes quadratic time
//	ScansByKey []string // the same, but only for the nodes that have the row's key
type Cost = coverage.Cost

// Explain says for each loop what its expressions wait for and hold. A stash counts where it is used.
func (m *Map) Explain() []LoopCost { return coverage.Explain(m.file, m.plan) }

// Findings is how well a map and some documents cover each other.
type Findings struct {
	Stats     Stats
	Tables    []TableFindings // in written order
	Rejects   []Reject        // the first five; Stats counts them all
	Warnings  []string        // as of a [Result], without what never matched
	Unmatched []Unmatched
	Unread    []UnreadValues
	// Partial means that a fault in the XML cut the search for unread values
	// short, and that parents were not counted.
	Partial bool
}

// TableFindings is what came of one table.
type TableFindings struct {
	Table
	Counts    LoopStats // its Filled says how often each column is filled
	FirstRows []*Row    // up to five, with values cut to 4 KiB; they stay valid
	Parents   Parents
}

// Parents says how many of a table's parents gave a row. Without parents, or
// for an optional loop, it is zero.
//
//	Loop            string   // whose iterations are the parents; or else
//	Elements        []string // the nearest elements around the records that repeat
//	Count, WithRows int64
type Parents = coverage.Parents

// UnreadValues is the values at one path that no expression reads:
//
//	Path    string
//	Filled  int64
//	Samples []string
type UnreadValues = coverage.Unread

// Check tries every table of the map on the inputs, and writes nothing. Bad records are
// findings, not errors. It reads the inputs up to three times, and they can be run afterwards.
//
// Of the job's other fields, only Cores, MaxMemory and Budget are used.
func (j Job) Check(ctx context.Context) (*Findings, error) {
	job, err := j.internal()
	if err != nil {
		return nil, err
	}
	release, err := j.Budget.admit(ctx, &job, j.Inputs.Size())
	if err != nil {
		return nil, err
	}
	defer release()
	job.Limit, job.Admit = 0, nil // a Chooser's Admit serves one reading, which is the run's
	for i := range j.Inputs.files {
		j.Inputs.files[i].Record()
	}
	trial, err := coverage.Try(ctx, job, j.Inputs.files)
	if err != nil {
		return nil, err
	}
	found := &Findings{
		Stats: trial.Result.Stats, Rejects: trial.Bad, Unread: trial.Unread, Partial: trial.Partial,
		Warnings: trial.Result.Warnings(), Unmatched: trial.Result.Unmatched(),
	}
	schemas := schemasOf(j.Map.file.Tables)
	for i, table := range j.Map.Tables() {
		counts := found.Stats.Loops[j.Map.file.Tables[i].Loop]
		next := TableFindings{Table: table, Counts: counts, Parents: trial.Tables[i].Parents}
		for _, cells := range trial.Tables[i].FirstRows {
			next.FirstRows = append(next.FirstRows, &Row{&schemas[i], cells})
		}
		found.Tables = append(found.Tables, next)
	}
	return found, nil
}
