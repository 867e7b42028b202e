package coverage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Parents says how many of a table's parents gave a row. They are the iterations of the
// loop that it is in or, without one, the nearest elements around its records that repeat.
type Parents struct {
	Loop            string
	Elements        []string
	Count, WithRows int64
}

// A parentCount takes rows of two cells, a parent's depth and its id. Parents of one depth
// cannot overlap, so it need remember only the last of each.
type parentCount struct {
	Parents
	last map[string]string
}

func (*parentCount) NewEncoder() output.Encoder { return output.Packer{} }

func (p *parentCount) Write(rows []byte) error {
	var cells [2][]byte
	for len(rows) > 0 {
		rows = output.Unpack(rows, cells[:])
		if depth, id := cells[0], cells[1]; len(id) > 0 && p.last[string(depth)] != string(id) {
			p.last[string(depth)] = string(id)
			p.WithRows++
		}
	}
	return nil
}

func (p *parentCount) exist() bool { return p.Loop != "" || p.Elements != nil }

// countParents runs the job's loops with columns that tell each row's parent. The counts are by job.Tables.
func countParents(ctx context.Context, job convert.Job, files []input.File, o *outline.Outline) ([]parentCount, error) {
	mapSpec := job.Plan.Spec()
	mapSpec.Document.RefusesUnread = false // the columns that read the values are replaced
	loops := copyLoops(&mapSpec.Document, nil)
	counts := make([]parentCount, len(job.Tables))
	out := engine.Output{Tables: make([]engine.Table, len(loops))}
	out.Reject = func(*fault.RecordError) error { return nil }
	for i, table := range job.Tables {
		count, loop, outer := &counts[i], loops[table.Loop], job.Map.Loops[table.Loop].Parent
		var parent string
		switch {
		case loop.Optional: // each parent gives a row
		case outer >= 0:
			name := fmt.Sprint("xmlrows-parent-of-", table.Loop)
			self := spec.Named{Name: name, Expr: spec.Expr{Text: "."}}
			loops[outer].Stash = append(slices.Clip(loops[outer].Stash), self)
			parent, count.Loop = "$"+name, loops[outer].Name
		default:
			parent = count.findIn(o, job.Plan, table.Loop)
		}
		if parent != "" {
			loop.Columns = []spec.Column{
				{Name: "depth", Value: spec.Expr{Text: "count(" + parent + "/ancestor::*)"}},
				{Name: "id", Value: spec.Expr{Text: "generate-id(" + parent + ")"}},
			}
			count.last, out.Tables[table.Loop].Rows = map[string]string{}, count
		}
	}
	if !slices.ContainsFunc(counts, func(p parentCount) bool { return p.exist() }) {
		return counts, nil
	}
	plan, faults := engine.Compile(&mapSpec)
	if faults != nil {
		return nil, fmt.Errorf("counting the parents: %w", faults[0])
	}

	runner := plan.NewRunner(engine.Options{
		Jobs: job.Jobs, MaxMemory: job.MaxMemory, DTD: job.DTD, Rejects: true,
	})
	job.Input.Context = ctx
	for _, file := range files {
		for d, err := range file.Documents(job.Input) {
			var stats engine.Stats
			if err == nil {
				stats, err = runner.Run(ctx, engine.Input{
					Name: d.Name, Reader: d.Reader, Reread: d.Reread, FitsLabel: d.FitsLabel,
				}, out)
			}
			if err != nil { // the trial has reported it, and part of a document gives no true count
				return nil, ctx.Err()
			}
			for i, table := range job.Tables {
				if outer := job.Map.Loops[table.Loop].Parent; outer >= 0 && counts[i].exist() {
					counts[i].Count += stats.Loops[outer].Kept
				}
				clear(counts[i].last)
			}
		}
	}
	return counts, nil
}

// copyLoops gives a loop inner ones of its own, and appends them by their numbers.
func copyLoops(outer *spec.Loop, all []*spec.Loop) []*spec.Loop {
	outer.Loops = slices.Clone(outer.Loops)
	for i := range outer.Loops {
		all = copyLoops(&outer.Loops[i], append(all, &outer.Loops[i]))
	}
	return all
}

// findIn counts the parents of an outermost loop, and returns the way from a record to its parent, or "".
func (p *parentCount) findIn(o *outline.Outline, plan *engine.Plan, loop int) string {
	var parents []*outline.Element
	reach := []engine.Reach{plan.Reach()} // by depth
	o.Document.Walk(func(way []*outline.Element) {
		depth := len(way)
		reach = append(reach[:depth], reach[depth-1].Child(way[depth-1].Local))
		if !reach[depth].IsRecordOf(loop) {
			return
		}
		if parent := lastRepeating(way[:depth-1]); parent != nil && !slices.Contains(parents, parent) {
			parents = append(parents, parent)
		}
	})
	var tests []string
	for _, parent := range parents {
		p.Count += parent.Count
		if !slices.Contains(p.Elements, parent.Local) {
			p.Elements = append(p.Elements, parent.Local)
			tests = append(tests, "local-name() = '"+parent.Local+"'")
		}
	}
	if tests == nil {
		return ""
	}
	return "ancestor::*[" + strings.Join(tests, " or ") + "][1]"
}

func lastRepeating(way []*outline.Element) *outline.Element {
	for i := len(way) - 1; i > 0; i-- {
		repeats := func(c *outline.Child) bool { return c.Element == way[i] && c.Most > 1 }
		if slices.ContainsFunc(way[i-1].Children, repeats) {
			return way[i]
		}
	}
	return nil
}
