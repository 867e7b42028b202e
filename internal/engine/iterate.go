package engine

import (
	"bytes"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// passesWhere is also true if the machine has stopped, for complete to report.
func (w *walker) passesWhere(l *loop, n node) bool {
	if len(l.inner) == 0 && n.isFrame() && w.m.sawEnd(n.tree.frame) {
		w.m.horizon = max(w.m.horizon, n.tree.frame.through) // no row rests on part of its record
	}
	if l.where == nil || l.where(w.m, n) || w.m.stopped {
		return true
	}
	stats := &w.out.loops[l.number]
	stats.Read++
	stats.Filtered++
	return false
}

// complete checks a bound iteration and writes its row. It reports whether the
// iteration is kept. If the walk will enter it, checkAtEnd follows.
func (w *walker) complete(l *loop, n node, isEntered bool) bool {
	m, stats := w.m, &w.out.loops[l.number]
	stats.Read++
	if len(l.asserts) > 0 && (!isEntered || !w.assertsAtEnd(l, n)) {
		w.assert(l, n)
	}
	field := ""
	if l.table != nil && !m.stopped {
		field = w.buildRow(l, n)
	}
	if m.stopped {
		w.reject(l, n, field)
		return false
	}
	stats.Kept++
	if l.table != nil {
		w.writeRow(l)
	}
	if len(l.warns) > 0 && !isEntered {
		w.warn(l, n)
	}
	return !w.halted
}

// assertsAtEnd lets the rows of a large parent stream. They cannot be taken
// back, so where the run would go on without the parent they wait for the answer.
func (w *walker) assertsAtEnd(l *loop, n node) bool {
	return n.isFrame() && (!w.program.rejects || l.number < 0)
}

func (w *walker) checkAtEnd(l *loop, n node) {
	if w.assertsAtEnd(l, n) {
		if w.assert(l, n); w.m.stopped {
			w.reject(l, n, "")
			return
		}
	}
	w.warn(l, n)
}

// check stops the machine unless the test is true.
func (w *walker) check(kind string, label *Named, holds booleanFunc, n node) {
	m := w.m
	switch {
	case m.stopped:
	case !holds(m, n) && !m.stopped:
		m.fail(fmt.Sprintf("%s %q is not true: %s", kind, label.Name, oneLine(label.Expr.Text)))
	case m.fault != "":
		m.fault = fmt.Sprintf("%s %q: %s", kind, label.Name, m.fault)
	}
}

func (w *walker) assert(l *loop, n node) {
	for i, holds := range l.asserts {
		w.check("assert", &l.spec.Asserts[i], holds, n)
	}
}

func (w *walker) warn(l *loop, n node) {
	for i := 0; i < len(l.warns) && !w.halted && !w.skims; i++ {
		w.check("warn", &l.spec.Warns[i], l.warns[i], n)
		if isNotRestored(w.m.fault) {
			w.reject(l, n, "")
		} else if w.m.fault != "" {
			w.record(warning, w.describe(l, n, ""))
			w.m.resume()
		}
		w.halted = w.halted || w.m.stopped
	}
}

func (w *walker) describe(l *loop, n node, field string) *fault.RecordError {
	at := w.m.locate(n)
	return &fault.RecordError{
		File: w.m.document.name, Line: at.Line, Column: at.Column,
		Path: n.path(), Loop: l.spec.Name, Field: field, Reason: w.m.fault,
	}
}

// reject deals with a machine that has stopped at a record.
func (w *walker) reject(l *loop, n node, field string) {
	m := w.m
	if m.awaited != nil {
		w.halted = true
		return
	}
	if w.skims {
		m.resume()
		return
	}
	if w.program.rejects && l.number >= 0 && n.isFrame() && n.tree.frame.missesStart {
		m.fault = notRestored // its XML is part of the report
	}
	bad := w.describe(l, n, field)
	m.resume()
	if l.number < 0 {
		w.out.err, w.halted = &fault.DocumentError{File: bad.File, Line: bad.Line, Column: bad.Column, Reason: bad.Reason}, true
		return
	}
	w.out.loops[l.number].Rejected++
	if !w.program.rejects || isNotRestored(bad.Reason) {
		w.out.err, w.halted = bad, true
		return
	}
	if f := n.tree.frame; n.isFrame() && !f.xmlKnown.Load() {
		m.await(&f.xmlKnown)
		w.halted = true
		return
	}
	bad.XML = bytes.Clone(n.xml())
	w.record(rejection, bad)
}

// runListed runs a loop that cannot be streamed, and those inside it, for the bound parent.
func (w *walker) runListed(l *loop) {
	if w.halted {
		return
	}
	parent := w.m.bindings[l.depth-1].node
	nodes := l.list(w.m, parent)
	if w.m.stopped {
		w.out.loops[l.number].Read++
		w.reject(l, parent, "")
		return
	}
	matched := false
	for i := 0; i < len(nodes) && !w.halted; i++ {
		if w.bindNew(l, nodes[i], int64(i+1)); !w.passesWhere(l, nodes[i]) {
			continue
		}
		if matched = true; w.complete(l, nodes[i], false) {
			w.runInside(l)
		}
	}
	if l.spec.Optional && !matched {
		w.runAbsent(l)
	}
}

// runInside runs the loops inside a node that the walk will not enter.
func (w *walker) runInside(l *loop) {
	for _, inner := range l.inner {
		if inner.list != nil {
			w.runListed(inner)
		} else if inner.spec.Optional {
			w.runAbsent(inner)
		}
	}
}

// runAbsent gives the bound parent the one row of an optional loop.
func (w *walker) runAbsent(l *loop) {
	if w.halted {
		return
	}
	t := &w.rows[l.number].absent
	if t.Nodes == nil {
		for i, symbol := range l.absent {
			t.Nodes = append(t.Nodes, xmlscan.Node{Symbol: symbol, End: int32(i + 1), Parent: int32(i - 1), Pos: int32(i)})
		}
		t.origins = []origin{{offset: absentOffset + int64(l.depth)*maxSteps}}
	}
	t.origins[0].parent = w.m.bindings[l.depth-1].node
	n := node{t, int32(len(t.Nodes) - 1)}
	w.bindNew(l, n, 0)
	if l.table != nil {
		if field := w.buildRow(l, n); w.m.stopped {
			w.out.loops[l.number].Read++
			w.reject(l, n, field)
			return
		}
		w.writeRow(l)
	}
	w.runInside(l)
}

// absentOffset sorts absent nodes after all others.
const absentOffset = 1 << 43
