package engine

import (
	"hash/maphash"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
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
	maxFormNodes = 512
	// These keep a walker's tailored rows for one table within about 2 MB. The size of each is its nodes and columns.
	maxForms, maxFormsSize = 256, 16 << 10
)

// forms finds the tailored rows of one table for one walker.
type forms struct {
	thrift
	entries     *[8 * maxForms]formEntry
	seed        maphash.Seed
	count, size int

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

func newForm(names *xmlscan.Name, nodes []xmlscan.Node, row *tailoredRow) *form {
	f := &form{names: names, marks: make([]uint64, len(nodes)), row: row}
	for i := range nodes {
		f.marks[i] = nodes[i].Mark()
	}
	return f
}

// sample tells most forms apart by a few of their nodes.
func sample(nodes []xmlscan.Node) uint8 {
	size := int32(len(nodes))
	sum := size + nodes[size-1].Name*7 + nodes[size>>1].Name*29 + nodes[size>>2].Name*83
	return uint8(sum + nodes[size-1-size>>2].Name*131)
}

// recentRow returns the row for a record's nodes if its form has come up in this walk, or nil.
func (fs *forms) recentRow(nodes []xmlscan.Node) *tailoredRow {
	if f := fs.recent[sample(nodes)]; f != nil && xmlscan.HaveMarks(nodes, f.marks) {
		fs.hits++
		return f.row
	}
	return nil
}

// tailoredRow returns the row for a whole record of the walker's block, or nil.
func (w *walker) tailoredRow(l *loop, fs *forms, n node) *tailoredRow {
	names, nodes := n.t.Names[0], n.t.Nodes[n.i:n.data().End]
	if len(nodes) > maxFormNodes {
		return nil
	}
	if fs.entries == nil {
		fs.entries, fs.recent, fs.seed = new([8 * maxForms]formEntry), new([256]*form), maphash.MakeSeed()
	}
	if row := fs.recentRow(nodes); row != nil {
		return row
	}
	entry := fs.entry(names, nodes)
	if entry.form == nil {
		if entry.sightings++; entry.sightings >= fs.tailorAfter && fs.mayTailor() && fs.hasRoom(len(nodes)+len(l.table.columns)) {
			entry.form = newForm(names, nodes, w.tailorRow(l, n))
		}
	}
	f := entry.form
	if f == nil || f.row == nil || f.names != names || !xmlscan.HaveMarks(nodes, f.marks) {
		if fs.miss(l.table) {
			fs.forgetSightings()
		}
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

// entry returns the entry with a record's hash, which it may take from a form that has recurred less.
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

func (fs *forms) forgetSightings() {
	for i := range fs.entries {
		if e := &fs.entries[i]; e.form == nil {
			e.sightings = 0
		}
	}
}

// hasRoom counts one more form. A full table starts afresh, since its forms may be of earlier documents.
func (fs *forms) hasRoom(size int) bool {
	if fs.count == maxForms || fs.size > maxFormsSize {
		fs.count, fs.size = 0, 0
		clear(fs.entries[:])
		return false
	}
	fs.count, fs.size = fs.count+1, fs.size+size
	return true
}
