package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// enterDocuments takes the block's documents from node i on, until it has entered one that
// needs the State's stacks. It returns the next node to visit.
func (w *Walker) enterDocuments(i int32) int32 {
	b, l, nodes := w.t.Block, w.program.Document, w.t.Nodes
	if w.skims {
		i = max(i, b.LastDocument) // no document depends on an earlier one
	}
	isDirect := l.RunsInnerDirectly()
	writesRoots := isDirect && !l.HasChecks() && l.Inner[0].OnlyWrites &&
		l.Inner[0].Table.Shared == nil && len(l.Inner[0].Pattern.Steps) == 1
	for ; int(i) < len(nodes) && !w.halted; i = nodes[i].End {
		d := &nodes[i]
		w.offset = b.Start.Offset + int64(d.Pos)
		if d.Symbol&xmlscan.Spanning != 0 {
			if !w.acceptsFrame(w.t.At(i)) {
				continue
			}
		} else if root := w.rootOf(i); root != w.accepted && !w.accepts(w.t.At(i), root) {
			continue
		} else if isDirect && eval.IsWhole(d.Symbol) {
			n := eval.Node{Tree: w.t, Index: i}
			w.bindNew(l, n, 1)
			w.runInnerDirectly(l, n)
			if writesRoots {
				i = w.writeRoots(l.Inner[0], i)
			}
			continue
		}
		w.bindNew(l, w.t.At(i), 1)
		w.startInner(l, -1)
		w.push(i, 0, 0, 0, 0)
		return i + 1
	}
	return i
}

// writeRoots is writeRun for records without a root. If document i was one such, with a specialized
// row, it takes the next documents for as long as they are too, and returns the last that it took.
func (w *Walker) writeRoots(l *eval.Loop, i int32) int32 {
	r, out, nodes := &w.Rows[l.Number], &w.out.Loops[l.Number], w.t.Nodes
	document, record := &w.m.Bindings[0], &w.m.Bindings[1]
	if w.directPasses[0].Position != 1 || record.Node.Index != i+1 || r.specialized == nil || out.marksRows {
		return i
	}
	documentSymbol, rootSymbol := nodes[i].Symbol, nodes[i+1].Symbol
	for next := nodes[i].End; int(next)+1 < len(nodes) && !w.halted; next = nodes[next].End {
		d, root := &nodes[next], &nodes[next+1]
		if d.Symbol != documentSymbol || root.Symbol != rootSymbol || root.End != d.End {
			break
		}
		r.specialized = r.Layouts.recentRow(nodes[next+1 : d.End])
		if r.specialized == nil || r.specialized.hasDeepMatch {
			break
		}
		w.serial += 2
		document.Node.Index, document.Serial = next, w.serial-1
		record.Node.Index, record.Serial = next+1, w.serial
		if !w.fill(l, r, record.Node) {
			break
		}
		w.encode(out, r)
		out.Read++
		out.Kept++
		i = next
	}
	return i
}

// rootOf returns the root element of a whole document. Calls come in order.
func (w *Walker) rootOf(document int32) *xmlscan.Name {
	for w.roots[0].Document < document {
		w.roots = w.roots[1:]
	}
	return w.t.Names[w.roots[0].Name]
}

func (w *Walker) acceptsFrame(document eval.Node) bool {
	f := document.Tree.Frame
	if !f.RootKnown.Load() {
		w.m.Await(&f.RootKnown)
		w.halted = true
		return false
	}
	return f.Root != nil && w.accepts(document, f.Root)
}

// accepts reports whether some loop can start at a root element. If not, its document gives only a warning,
// unless the map refuses unread values: then that check must see it.
func (w *Walker) accepts(document eval.Node, root *xmlscan.Name) bool {
	if eval.LeadsToLoop(root) || w.program.Document.Spec.RefusesUnread {
		w.accepted = root
		return true
	}
	if !w.skims {
		passed := w.program.WrongRoot(root)
		passed.Reason = "a document was skipped: " + passed.Reason
		w.recordOfFile(warning, w.m.Locate(document), passed)
	}
	return false
}

// reportCutOff rejects the missing end of a salvaged file, to say where that starts.
func (w *Walker) reportCutOff() {
	b := w.t.Block
	w.offset = b.Start.Offset + int64(len(b.Raw))
	w.recordOfFile(Rejection, b.Err.Location, &fault.Error{Kind: fault.CutOff, Reason: b.Err.Fault.Reason})
}

// recordOfFile records an event that is about no record.
func (w *Walker) recordOfFile(kind eventKind, at xmlscan.Location, f *fault.Error) {
	w.record(kind, f.InDocument(w.m.Document.Name, at.Line, at.Column, nil).AsRecord())
}

// waitsForCutOff reports whether the machine has stopped because the file ends inside a parent. The rows
// inside it are still certain if they need nothing that is missing, so the walk goes on into it.
func (w *Walker) waitsForCutOff(l *eval.Loop, n eval.Node) bool {
	f := w.m.Fault
	if f == nil || f.Kind != fault.CutOff || len(l.Inner) == 0 || !n.IsFrame() {
		return false
	}
	// After a look ahead, the fault may be known before the parent's end is.
	w.m.Resume()
	isCutOff := w.m.IsClosed(n.Tree.Frame) && n.Tree.Frame.IsCutOff
	w.m.Raise(f)
	return isCutOff
}

// passUnchecked makes a warning of an assert that a cut-off parent cannot settle.
func (w *Walker) passUnchecked(l *eval.Loop, n eval.Node) {
	if !w.skims {
		unchecked := w.describe(l, n, "")
		unchecked.Kind = fault.FailedWarn
		w.record(warning, unchecked)
	}
	w.m.Resume()
}

// rejectUnmatched stands for the row of an optional loop whose first node may have been cut off.
func (w *Walker) rejectUnmatched(l *eval.Loop, parent eval.Node) {
	w.out.Loops[l.Number].Read++
	w.m.Raise(eval.CutOffValue)
	w.reject(l, parent, "")
}
