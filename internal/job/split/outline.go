package split

import (
	"cmp"
	"context"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// outline is what a scan finds out about a document.
type outline struct {
	index         *index
	size, records int64
	declarations  declarations
	paths         []string // seen, if there is no record
	// repeatsPassedOver says that some ancestor with a cut in it has fields that,
	// by their names, could have been records or ancestors.
	repeatsPassedOver bool
}

func (o *outline) close() {
	o.index.close()
	o.declarations.later.close()
}

// outline checks the document and indexes it.
func (o Options) outline(ctx context.Context, text *rereadable) (*outline, error) {
	var selected selection
	defer selected.close()
	if err := selected.fill(ctx, text, o); err != nil {
		return nil, err
	}
	kinds, held := map[uint64]bool{}, cmp.Or(o.blockSize, maxHeld)
	options := xmlscan.Options{DTD: o.DTD, Strict: o.Input.StrictXML, BlockSize: o.blockSize}
	for { // twice at most: the first scan finds every kind
		w := &walker{
			outline: outline{index: &index{limit: held}, declarations: declarations{later: &index{limit: held}}},
			each:    o.Each, name: text.name, every: max(o.Records, 1), selected: &selected, holders: holders{kinds: kinds},
		}
		err := w.scan(ctx, text, options, o.Jobs)
		if err == nil && !w.holders.mistaken {
			return &w.outline, nil
		}
		if w.close(); err != nil {
			return nil, err
		}
	}
}

// walker takes a document's elements in order, and sorts the children of
// whatever may hold a record into three kinds: fields, which are among their
// parent's pieces; records; and ancestors, with or without records.
type walker struct {
	outline
	each     *Each
	name     string
	every    int64 // records from one possible cut to the next
	selected *selection
	holders  holders

	block *xmlscan.Block
	open  []frame // the file, the document, and then by depth
	cuts  int64
	err   error

	isInPadding bool
	isInProlog  bool
	roots       xmlscan.RootSearch
	document    *recordFilter
}

func (w *walker) scan(ctx context.Context, text *rereadable, options xmlscan.Options, jobs int) error {
	// A document is an ancestor like any other, in a file that has no fields.
	w.document = &recordFilter{steps: w.each.document.next, isAncestor: yes}
	options.Filter, w.open = w.document, []frame{{place: w.document, lastPiece: none}}
	w.selected.records.rewind()
	w.selected.ancestors.rewind()
	stream := xmlscan.NewStream(options)
	stream.Reset(text.open())
	stream.FitsLabel = text.fitsLabel
	defer stream.Close()
	for b := range stream.Blocks(ctx, xmlscan.NewScanner(options), xmlscan.NewHelpers(options, jobs)...) {
		if err := cmp.Or(ctx.Err(), w.take(b), w.index.err, w.selected.records.err, w.selected.ancestors.err); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	w.addPiece(&w.open[0], w.size, closes)
	if w.records == 0 {
		w.paths = stream.Seen().Paths
	}
	return cmp.Or(w.index.err, w.declarations.later.err)
}

func (w *walker) take(b *xmlscan.Block) error {
	w.block = b
	if b.IsCutOff() {
		b.Err.Fault.Remedy = nil // parts are never salvaged
	}
	if b.Err != nil {
		return b.Err.InFile(w.name)
	}
	mayMatch := func(root *xmlscan.Name) bool { return !root.Filter.(*recordFilter).isField() }
	if wrong, at := w.roots.Take(b, mayMatch); wrong != nil {
		return fmt.Errorf("%s:%d:%d: %w", w.name, at.Line, at.Column,
			fault.Errorf("the root element is <%s>, and %s cannot match below it", wrong.Raw, fault.Each.Name()))
	}
	if !w.isInPadding {
		w.size = b.Start.Offset + int64(len(b.Raw))
	}
	for _, blemish := range b.Blemishes() {
		if blemish.Kind == xmlscan.Padding { // which no part gets
			w.size, w.isInPadding = blemish.First.Offset, true
		}
	}
	for i := int32(0); int(i) < len(b.Nodes); i = b.Nodes[i].End {
		w.takeDocument(i)
	}
	w.refuseOtherNodes(w.size)
	return w.err
}

// takeDocument walks what the block has of the document at node i.
func (w *walker) takeDocument(i int32) {
	b := w.block
	n := &b.Nodes[i]
	if i > 0 || b.Sequence == 0 {
		w.enter(w.document, w.offset(n.Pos))
		w.isInProlog = true
		w.declarations.firstEnd = cmp.Or(w.declarations.firstEnd, w.offset(n.Pos))
	}
	if w.isInProlog {
		w.declarations.find(b.Raw[n.Pos:n.After], w.offset(n.Pos))
		w.isInProlog = b.RootOf(i) == nil
	}
	w.children(i, 1)
	if i < b.LastDocument || b.Last {
		w.leave(min(w.offset(n.After), w.size))
	}
}

func (w *walker) fail(pos int32, format string, args ...any) {
	if w.err == nil {
		locator := w.block.Locator()
		at := locator.Locate(int(pos))
		w.err = fmt.Errorf("%s:%d:%d: %w", w.name, at.Line, at.Column, fault.Errorf(format, args...))
	}
}

func (w *walker) offset(pos int32) int64 { return w.block.Start.Offset + int64(pos) }

// children walks what the block has of the content of node i.
func (w *walker) children(i int32, depth int) {
	b := w.block
	end, pos := b.Nodes[i].End, b.Nodes[i].Pos
	for child := i + 1; child < end; child = b.Nodes[child].End {
		n := &b.Nodes[child]
		at := b.Names[n.Name].Filter.(*recordFilter)
		isNew, isOpen := child >= b.Inherited, child <= b.Open && b.Open < n.End
		switch {
		case isNew && b.Raw[n.Pos] == '&':
			w.refuseInEntity(child) // its reference counts as text
			continue
		case at.isField():
			w.open[depth].addField(w.offset(n.After))
		default:
			if isNew {
				w.open[depth].readGap(b.Raw[pos:n.Pos], w.offset(pos))
				w.enter(at, w.offset(n.Pos))
			}
			if w.open[depth+1].isRecord {
				w.selected.records.skipTo(w.offset(n.After))
			} else {
				w.children(child, depth+1)
			}
			if !isOpen {
				w.leave(w.offset(n.After))
			}
		}
		pos = n.After
	}
	if i == b.Open {
		w.open[depth].readGap(b.Raw[pos:], w.offset(pos))
	}
}

// refuseInEntity fails if an element that an entity supplies is a record or
// an ancestor: the reference would have to be both repeated and cut.
func (w *walker) refuseInEntity(i int32) {
	b := w.block
	for _, n := range b.Nodes[i:b.Nodes[i].End] {
		name, offset := b.Names[n.Name], w.offset(n.Pos)
		if at := name.Filter.(*recordFilter); w.selected.records.confirms(at.isRecord, offset) || w.selected.ancestors.confirms(at.isAncestor, offset) {
			w.fail(n.Pos, "<%s> comes from this entity reference, which cannot be cut; "+
				"records and their ancestors must be written out", name.Raw)
		}
	}
}

// refuseOtherNodes fails if the engine selected something before an offset that was no element.
func (w *walker) refuseOtherNodes(offset int64) {
	if next := w.selected.records.next; next < offset {
		w.fail(int32(max(0, next-w.block.Start.Offset)),
			"%s selects something here that is not an element; only elements can be records", fault.Each.Name())
	}
}

// enter starts an element that may be a record or an ancestor. It indexes the
// element as if it were one; leave takes that back if need be.
func (w *walker) enter(at *recordFilter, offset int64) {
	w.refuseOtherNodes(offset)
	parent := &w.open[len(w.open)-1]
	// The space and remarks before the element go with it, unless they are part of a text.
	from, flags := parent.fieldsEnd, entryFlags(0)
	if parent.inText {
		from, flags = offset, endsInText
	}
	f := frame{
		place: at, start: offset, pieceFrom: from, fieldsEnd: offset, lastPiece: none,
		isRecord:    w.selected.records.confirms(at.isRecord, offset),
		isNamed:     w.selected.ancestors.confirms(at.isAncestor, offset),
		recordsThen: w.records, cutsThen: w.cuts,
		ifField: w.index.len(), parentsPiece: parent.lastPiece,
	}
	w.addPiece(parent, from, flags)
	f.ifEmpty = w.index.len()
	// A cut is made as high up as it can be, so that no part has an ancestor
	// without any of that ancestor's records.
	if w.records > parent.recordsThen && w.records%w.every == 0 {
		w.index.add(entry{from: from, flags: isCut})
		w.cuts++
	}
	f.ifUncut, f.cutsAtStart = w.index.len(), w.cuts
	if f.isRecord {
		w.records++
	}
	w.open = append(w.open, f)
}

// leave ends the innermost element.
func (w *walker) leave(offset int64) {
	f, parent := &w.open[len(w.open)-1], &w.open[len(w.open)-2]
	w.open = w.open[:len(w.open)-1]
	// Each reaches it through * or //, which says nothing of its role.
	isUnnamed := !f.isRecord && f.place.isAncestor == no && len(f.place.steps) > 0
	switch {
	case w.cuts > f.cutsAtStart:
		w.addPiece(f, offset, closes)
		w.repeatsPassedOver = w.repeatsPassedOver || f.hasPassedOver
	case w.records > f.recordsThen:
		w.index.truncate(f.ifUncut)
	case f.isNamed || isUnnamed && w.holders.has(f.place.kind):
		w.index.truncate(f.ifEmpty)
		w.cuts = f.cutsThen
	default:
		w.index.truncate(f.ifField)
		w.cuts, parent.lastPiece = f.cutsThen, f.parentsPiece
		parent.hasPassedOver = parent.hasPassedOver || !w.each.general && max(f.place.isRecord, f.place.isAncestor) != no
		parent.addField(offset)
		return
	}
	if isUnnamed && w.records > f.recordsThen {
		w.holders.add(f.place.kind)
	}
	parent.endPiece(offset)
}

// addPiece indexes an element's own bytes up to an offset, if there are any.
func (w *walker) addPiece(f *frame, to int64, flags entryFlags) {
	if to == f.pieceFrom && flags&closes == 0 && f.lastPiece != none {
		return
	}
	if f.lastPiece == none {
		flags |= opens
	} else {
		w.index.link(f.lastPiece)
	}
	f.lastPiece = w.index.len()
	w.index.add(entry{from: f.pieceFrom, to: to, flags: flags})
}
