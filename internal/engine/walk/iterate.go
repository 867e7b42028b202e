package walk

import (
	"bytes"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// passesWhere applies the loop's where. It also returns true if the machine has stopped, so that
// complete reports the fault.
func (w *Walker) passesWhere(l *eval.Loop, n eval.Node) bool {
	if len(l.Inner) == 0 && n.IsFrame() && w.m.SawEnd(n.Tree.Frame) {
		// A row depends on its whole record, so the horizon covers every block of it.
		w.m.Horizon = max(w.m.Horizon, n.Tree.Frame.Through)
	}
	if l.Where == nil || l.Where(w.m, n) || w.m.Stopped {
		return true
	}
	stats := &w.out.Loops[l.Number]
	stats.Read++
	stats.Filtered++
	return false
}

// complete checks a bound iteration and writes its row. It reports whether the
// iteration is kept. If the walk will enter it, checkAtEnd follows.
func (w *Walker) complete(l *eval.Loop, n eval.Node, isEntered bool) bool {
	m, stats := w.m, &w.out.Loops[l.Number]
	stats.Read++
	if len(l.Asserts) > 0 && (!isEntered || !w.assertsAtEnd(l, n)) {
		w.assert(l, n)
	}
	field := ""
	if l.Table != nil && !m.Stopped {
		field = w.buildRow(l, n)
	}
	if m.Stopped {
		goesOn := field != "" && isEntered && w.waitsForCutOff(l, n)
		w.reject(l, n, field)
		return goesOn && !w.halted
	}
	stats.Kept++
	if l.Table != nil {
		w.writeRow(l)
	}
	if len(l.Warns) > 0 && !isEntered {
		w.warn(l, n)
	}
	return !w.halted
}

// assertsAtEnd reports whether a large parent's asserts run at its end, which lets its rows stream.
// Written rows cannot be taken back, so where a bad parent is set aside its rows wait for the asserts
// instead.
func (w *Walker) assertsAtEnd(l *eval.Loop, n eval.Node) bool {
	return l.Number < 0 || n.IsFrame() && !w.program.Rejects
}

func (w *Walker) checkAtEnd(l *eval.Loop, n eval.Node) {
	if w.assertsAtEnd(l, n) {
		w.assert(l, n)
		if w.m.Stopped {
			w.reject(l, n, "")
			return
		}
	}
	w.warn(l, n)
}

// check stops the machine unless the test is true.
func (w *Walker) check(kind fault.Kind, word string, label *spec.Named, holds eval.BooleanFunc, n eval.Node) {
	m := w.m
	var reason string
	switch {
	case m.Stopped:
		return
	case !holds(m, n) && !m.Stopped:
		reason = fmt.Sprintf("%s %q is not true: %s", word, label.Name, eval.OneLine(label.Expr.Text))
	case m.Fault != nil && m.Fault != eval.NotRestored && m.Fault.Kind != fault.UnreadValue:
		reason = fmt.Sprintf("%s %q: %s", word, label.Name, m.Fault.Reason)
		if kind == fault.FailedAssert && m.Fault.Kind == fault.CutOff {
			kind = fault.CutOff
		}
	default:
		return
	}
	m.Stopped, m.Fault = true, &fault.Error{Kind: kind, Label: label.Name, Reason: reason}
}

func (w *Walker) assert(l *eval.Loop, n eval.Node) {
	for i := 0; i < len(l.Asserts) && !w.m.Stopped; i++ {
		w.check(fault.FailedAssert, "assert", &l.Spec.Asserts[i], l.Asserts[i], n)
		if w.waitsForCutOff(l, n) {
			w.passUnchecked(l, n)
		}
	}
}

func (w *Walker) warn(l *eval.Loop, n eval.Node) {
	for i := 0; i < len(l.Warns) && !w.halted && !w.skims; i++ {
		w.check(fault.FailedWarn, "warn", &l.Spec.Warns[i], l.Warns[i], n)
		if w.m.Fault == eval.NotRestored {
			w.reject(l, n, "")
		} else if w.m.Fault != nil {
			w.record(warning, w.describe(l, n, ""))
			w.m.Resume()
		}
		w.halted = w.halted || w.m.Stopped
	}
}

func (w *Walker) describe(l *eval.Loop, n eval.Node, field string) *fault.RecordError {
	at, f := w.m.Locate(n), w.m.Fault
	return &fault.RecordError{
		File: w.m.Document.Name, Line: at.Line, Column: at.Column,
		Path: n.Path(), Loop: l.Spec.Name, Field: field,
		Kind: f.Kind, Label: f.Label, Reason: w.m.Whereabouts(n) + f.Reason, Remedy: f.Remedy,
	}
}

// reject deals with a machine that has stopped at a record.
func (w *Walker) reject(l *eval.Loop, n eval.Node, field string) {
	m := w.m
	if m.Awaited != nil {
		w.halted = true
		return
	}
	if w.skims {
		m.Resume()
		return
	}
	if w.program.Rejects && l.Number >= 0 && n.IsFrame() && n.Tree.Frame.MissesStart {
		m.Fault = eval.NotRestored // its XML is part of the report
	}
	if m.Fault == eval.NotRestored {
		m.Resume()
		w.out.Err, w.halted = eval.NotRestored, true
		return
	}
	bad := w.describe(l, n, field)
	m.Resume()
	if l.Number < 0 {
		w.out.Err = bad.InDocument()
		w.halted = true
		return
	}
	w.out.Loops[l.Number].Rejected++
	if !w.program.Rejects {
		w.out.Err, w.halted = bad, true
		return
	}
	if f := n.Tree.Frame; n.IsFrame() && !f.XMLKnown.Load() {
		m.Await(&f.XMLKnown)
		w.halted = true
		return
	}
	bad.XML = bytes.Clone(n.XML())
	w.record(Rejection, bad)
}

// runListed runs a loop that cannot be streamed, and those inside it, for the bound parent.
func (w *Walker) runListed(l *eval.Loop) {
	if w.halted {
		return
	}
	parent := w.m.Bindings[l.Depth-1].Node
	nodes := l.List(w.m, parent)
	if w.m.Stopped {
		w.out.Loops[l.Number].Read++
		w.reject(l, parent, "")
		return
	}
	matched := false
	for i := 0; i < len(nodes) && !w.halted; i++ {
		n := nodes[i]
		if l.OverValues {
			n = w.Rows[l.Number].value.Hold(n, parent, int64(i+1))
		}
		w.bindNew(l, n, int64(i+1))
		if !w.passesWhere(l, n) {
			continue
		}
		matched = true
		if w.complete(l, n, false) {
			w.runInside(l)
		}
	}
	if l.Spec.Optional && !matched {
		w.runAbsent(l)
	}
}

// runInside runs the loops inside a node that the walk will not enter.
func (w *Walker) runInside(l *eval.Loop) {
	for _, inner := range l.Inner {
		if inner.List != nil {
			w.runListed(inner)
		} else if inner.Spec.Optional {
			w.runAbsent(inner)
		}
	}
}

// runAbsent gives the bound parent the one row of an optional loop.
func (w *Walker) runAbsent(l *eval.Loop) {
	if w.halted {
		return
	}
	t := &w.Rows[l.Number].absent
	if t.Nodes == nil {
		for i, symbol := range l.Absent {
			t.Nodes = append(t.Nodes, xmlscan.Node{
				Symbol: symbol, End: int32(i + 1), Parent: int32(i - 1), Pos: int32(i),
			})
		}
		t.Origins = []eval.Origin{{Offset: absentOffset + int64(l.Depth)*ir.MaxSteps}}
	}
	t.Origins[0].Parent = w.m.Bindings[l.Depth-1].Node.NearestNode()
	n := eval.Node{Tree: t, Index: int32(len(t.Nodes) - 1)}
	w.bindNew(l, n, 0)
	if l.Table != nil {
		if field := w.buildRow(l, n); w.m.Stopped {
			w.out.Loops[l.Number].Read++
			w.reject(l, n, field)
			return
		}
		w.writeRow(l)
	}
	w.runInside(l)
}

// absentOffset sorts absent nodes after all others.
const absentOffset = 1 << 43
