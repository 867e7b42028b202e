package split

// ancestor is an element, or the document, that is open at a cut.
type ancestor struct {
	parent     *ancestor
	firstPiece int64
}

// cut is a place between two parts.
type cut struct {
	offset int64
	open   *ancestor // the innermost; nil at either end of the document
	// What the open ancestors add to the part that starts here, and to the one that ends here.
	before, after int64
	afterText     bool // the part that ends here ends in text
}

// part is the document from one cut to the next, between the open ancestors'
// pieces from before the first and from after the second.
type part struct {
	from, to cut
	size     int64
}

// plan chooses cuts from an index.
type plan struct {
	index  *index
	size   int64                   // of the document
	growth func(start int64) int64 // of a part's declaration
	limit  int64                   // on a part's size; with 0, every cut is taken
}

func (p plan) part(from, to cut) part {
	return part{from, to, from.before + to.offset - from.offset + to.after + p.growth(from.offset)}
}

// each visits the parts in order, each as long as the limit allows.
func (p plan) each(visit func(part) error) error {
	var from, latest cut
	consider := func(to cut) (err error) {
		if latest != from && p.part(from, to).size > p.limit {
			err, from = visit(p.part(from, latest)), latest
		}
		latest = to
		return err
	}
	if err := p.cuts(consider); err != nil {
		return err
	}
	if err := consider(cut{offset: p.size}); err != nil {
		return err
	}
	return visit(p.part(from, latest))
}

// cuts visits every place where the document may be cut.
func (p plan) cuts(visit func(cut) error) error {
	var here cut
	var sizes []int64 // of each open ancestor's pieces
	var latest entry
	entries := &indexReader{index: p.index}
	for n := range p.index.len() {
		e, err := entries.at(n)
		if err != nil {
			return err
		}
		if e.flags&isCut != 0 {
			at := here
			at.offset, at.afterText = e.from, latest.to == e.from && latest.flags&endsInText != 0
			if at.afterText {
				at.after += int64(len(textBreak))
			}
			if err := visit(at); err != nil {
				return err
			}
			continue
		}
		if e.flags&opens != 0 {
			var size int64
			if err := entries.pieces(n, func(piece entry) bool { size += piece.size(); return true }); err != nil {
				return err
			}
			here.open, here.after, sizes = &ancestor{here.open, n}, here.after+size, append(sizes, size)
		}
		here.before, here.after, latest = here.before+e.size(), here.after-e.size(), e
		if e.flags&closes != 0 {
			last := len(sizes) - 1
			here.open, here.before, sizes = here.open.parent, here.before-sizes[last], sizes[:last]
		}
	}
	return nil
}
