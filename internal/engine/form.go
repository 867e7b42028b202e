package engine

import (
	"hash/maphash"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

// form is a record without its values: which nodes it has on the tape, and
// where in the document's outline it stands. Most files have few.
type form struct {
	names *xmlscan.Name // the first of the names that its marks number
	marks []uint64
	row   *tailoredRow // nil if the form is left to the general way
}

const (
	// maxFormNodes is about where records stop having the same form twice.
	maxFormNodes = 128
	// maxForms keeps a table's tailored rows within a few megabytes.
	maxForms = 512
	// Tailoring a row costs what it saves in a few hundred. So a form must recur
	// first, and once the first few are done each must be earned by untailored rows.
	defaultTailorAfter = 32
	rowsPerTailoring   = 256
	freeTailorings     = 16
)

// forms finds the tailored rows of one table for one walker.
type forms struct {
	tailorAfter int32
	entries     *[4 * maxForms]formEntry
	seed        maphash.Seed
	count       int
	credit      int

	// These are of the walk at hand.
	recent *[256]*form // by sample
	used   []*tailoredRow
	names  *xmlscan.Name
	salt   uint64
}

type formEntry struct {
	hash      uint32
	sightings int32
	form      *form
}

func (f *form) fits(nodes []xmlscan.Node) bool {
	if len(nodes) != len(f.marks) {
		return false
	}
	var differences uint64
	for i, mark := range f.marks {
		differences |= nodes[i].Mark() ^ mark
	}
	return differences == 0
}

// sample tells most forms apart by a few of their nodes.
func sample(nodes []xmlscan.Node) uint8 {
	size := int32(len(nodes))
	sum := size + unchecked(nodes, size-1).Name*7 + unchecked(nodes, size>>1).Name*29 + unchecked(nodes, size>>2).Name*83
	return uint8(sum + unchecked(nodes, size-1-size>>2).Name*131)
}

// recentRow returns the row for a record's nodes if its form has come up in this walk, or nil.
func (fs *forms) recentRow(nodes []xmlscan.Node) *tailoredRow {
	if f := fs.recent[sample(nodes)]; f != nil && f.fits(nodes) {
		return f.row
	}
	return nil
}

// tailoredRow returns the row for a whole record of the walker's block, or nil.
func (w *walker) tailoredRow(l *loop, fs *forms, n node) *tailoredRow {
	names, nodes := n.t.Names[0], n.t.Nodes[n.i:n.data().End]
	if len(nodes) > maxFormNodes || fs.entries == nil && !fs.start() {
		return nil
	}
	if row := fs.recentRow(nodes); row != nil {
		return row
	}
	entry := fs.entry(names, nodes)
	if entry.form == nil {
		fs.credit++
		if entry.sightings++; entry.sightings < fs.tailorAfter || !fs.mayTailor() {
			return nil
		}
		entry.form = &form{names: names, marks: make([]uint64, len(nodes)), row: w.program.tailorRow(w.m, l, n)}
		for i := range nodes {
			entry.form.marks[i] = nodes[i].Mark()
		}
	}
	f := entry.form
	if f.row == nil || f.names != names || !f.fits(nodes) {
		return nil
	}
	if fs.recent[sample(nodes)] = f; !f.row.isUsed {
		f.row.isUsed, fs.used = true, append(fs.used, f.row)
	}
	return f.row
}

// finish ends a walk, and returns the rows that it used.
func (fs *forms) finish() (used []*tailoredRow) {
	if used, fs.used = fs.used, fs.used[:0]; len(used) > 0 {
		clear(fs.recent[:])
	}
	return used
}

// start spares a small document the table.
func (fs *forms) start() bool {
	if fs.credit++; fs.credit < int(fs.tailorAfter) {
		return false
	}
	fs.entries, fs.recent, fs.seed = new([4 * maxForms]formEntry), new([256]*form), maphash.MakeSeed()
	fs.credit = freeTailorings * rowsPerTailoring
	return true
}

// entry returns the entry with a record's hash, which it may take from a form that has not recurred enough.
func (fs *forms) entry(names *xmlscan.Name, nodes []xmlscan.Node) *formEntry {
	const multiplier, probes = 0x9E3779B97F4A7C15, 4
	if names != fs.names {
		fs.names, fs.salt = names, maphash.Comparable(fs.seed, names)
	}
	sum := fs.salt
	for i := range nodes {
		sum = sum*33 + nodes[i].Mark()
	}
	hash := uint32((sum ^ sum>>32) * multiplier >> 32)
	var rarest *formEntry
	for probe := range uint32(probes) {
		e := &fs.entries[(hash+probe)%uint32(len(fs.entries))]
		if e.hash == hash {
			return e
		}
		if rarest == nil || e.sightings < rarest.sightings {
			rarest = e
		}
	}
	*rarest = formEntry{hash: hash}
	return rarest
}

// mayTailor pays for one more form. A full table starts afresh, since its forms may be of earlier documents.
func (fs *forms) mayTailor() bool {
	if fs.credit < rowsPerTailoring && fs.tailorAfter > 1 {
		return false
	}
	if fs.count == maxForms {
		fs.count = 0
		clear(fs.entries[:])
		return false
	}
	fs.count, fs.credit = fs.count+1, min(fs.credit, maxForms*rowsPerTailoring)-rowsPerTailoring
	return true
}
