package walk

import (
	"hash/maphash"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// layout is a record without its values: which nodes it has on the tape, and
// where in the document's outline it stands. Most files have few.
type layout struct {
	names *xmlscan.Name // the first of the names that its marks number
	marks []uint64
	row   *specializedRow // nil if the layout is left to the general way
}

const (
	// maxLayoutNodes is about where records stop having the same layout twice.
	maxLayoutNodes = 512
	// These keep a walker's specialized rows for one table within about 2 MB.
	// The size of each is its nodes and columns.
	MaxLayouts, maxLayoutsSize = 256, 16 << 10
	// In a map with many loops, a table starts with room for fewLayouts. A walker gives full room
	// to the first fewLoops tables that need it, and shares sharedLayoutsSize between the others.
	fewLayouts, sharedLayoutsSize = 8, 32 << 10
	entriesPerLayout              = 8
)

// layoutRoom is what a walker has left for the layouts of its tables.
type layoutRoom struct {
	startsFull       bool
	fullTables, size int
}

func newLayoutRoom(loops int) *layoutRoom {
	return &layoutRoom{startsFull: loops <= fewLoops, fullTables: fewLoops, size: sharedLayoutsSize}
}

// layouts finds the specialized rows of one table for one walker.
type layouts struct {
	throttle
	room        *layoutRoom
	entries     []layoutEntry // a power of two of them
	seed        maphash.Seed
	Count, size int

	// These are of the walk at hand.
	recent *[256]*layout // by sample
	used   []*specializedRow
	names  *xmlscan.Name
	salt   uint64
}

type layoutEntry struct {
	hash      uint32
	sightings int32
	layout    *layout
}

func newLayout(names *xmlscan.Name, nodes []xmlscan.Node, row *specializedRow) *layout {
	known := &layout{names: names, marks: make([]uint64, len(nodes)), row: row}
	for i := range nodes {
		known.marks[i] = nodes[i].Mark()
	}
	if row != nil {
		row.marks = known.marks
	}
	return known
}

// sample tells most layouts apart by a few of their nodes.
func sample(nodes []xmlscan.Node) uint8 {
	size := int32(len(nodes))
	sum := size + nodes[size-1].Name*7 + nodes[size>>1].Name*29 + nodes[size>>2].Name*83
	return uint8(sum + nodes[size-1-size>>2].Name*131)
}

// recentRow returns the row for a record's nodes if its layout has come up in this walk, or nil.
func (ls *layouts) recentRow(nodes []xmlscan.Node) *specializedRow {
	if known := ls.recent[sample(nodes)]; known != nil && xmlscan.HaveMarks(nodes, known.marks) {
		ls.hits++
		return known.row
	}
	return nil
}

// finish ends a walk, and returns the rows that it used.
func (ls *layouts) finish() (used []*specializedRow) {
	used, ls.used = ls.used, ls.used[:0]
	if len(used) > 0 {
		clear(ls.recent[:])
	}
	return used
}

// entry returns the entry with a record's hash, which it may take from a layout that has recurred less.
func (ls *layouts) entry(names *xmlscan.Name, nodes []xmlscan.Node) *layoutEntry {
	const multiplier, probes = 0x9E3779B97F4A7C15, 4
	if names != ls.names {
		ls.names, ls.salt = names, maphash.Comparable(ls.seed, names)
	}
	sum := ls.salt
	for i := range nodes {
		sum = sum*33 + nodes[i].Mark()
	}
	hash := uint32((sum ^ sum>>32) * multiplier >> 32)
	var rarest *layoutEntry
	for probe := range uint32(probes) {
		e := &ls.entries[(hash+probe)&uint32(len(ls.entries)-1)]
		if e.hash == hash {
			return e
		}
		if rarest == nil || e.sightings < rarest.sightings {
			rarest = e
		}
	}
	*rarest = layoutEntry{hash: hash}
	return rarest
}

func (ls *layouts) forgetSightings() {
	for i := range ls.entries {
		if e := &ls.entries[i]; e.layout == nil {
			e.sightings = 0
		}
	}
}

func (ls *layouts) isFullSized() bool { return len(ls.entries) == entriesPerLayout*MaxLayouts }

// enlarge starts afresh with full room if the walker has that left, and otherwise with the little that it had.
func (ls *layouts) enlarge() {
	ls.room.size += ls.size
	ls.Count, ls.size = 0, 0
	clear(ls.entries)
	if ls.room.fullTables > 0 {
		ls.room.fullTables--
		ls.entries = make([]layoutEntry, entriesPerLayout*MaxLayouts)
	}
}

// hasRoom counts one more layout. A full table starts afresh, since its layouts may be of earlier documents.
func (ls *layouts) hasRoom(size int) bool {
	if !ls.isFullSized() {
		if ls.Count == fewLayouts || size > ls.room.size {
			ls.enlarge()
			return false
		}
		ls.room.size -= size
	}
	if ls.Count == MaxLayouts || ls.size > maxLayoutsSize {
		ls.Count, ls.size = 0, 0
		clear(ls.entries)
		return false
	}
	ls.Count, ls.size = ls.Count+1, ls.size+size
	return true
}

// specializedRow returns the row for a whole record of the walker's block, or nil.
func (w *Walker) specializedRow(l *eval.Loop, ls *layouts, n eval.Node) *specializedRow {
	names, nodes := n.Tree.Names[0], n.Tree.Nodes[n.Index:n.Data().End]
	if len(nodes) > maxLayoutNodes {
		return nil
	}
	if ls.entries == nil {
		ls.entries = make([]layoutEntry, entriesPerLayout*fewLayouts)
		if ls.room.startsFull {
			ls.enlarge()
		}
		ls.recent = new([256]*layout)
		ls.seed = maphash.MakeSeed()
	}
	if row := ls.recentRow(nodes); row != nil {
		return row
	}
	entry := ls.entry(names, nodes)
	if entry.layout == nil {
		entry.sightings++
		if entry.sightings >= ls.specializeAfter && ls.maySpecialize() && ls.hasRoom(len(nodes)+len(l.Table.Columns)) {
			entry.layout = newLayout(names, nodes, w.specializeRow(l, n))
		}
	}
	known := entry.layout
	if known == nil || known.row == nil || known.names != names || !xmlscan.HaveMarks(nodes, known.marks) {
		if ls.miss(l.Table) {
			ls.forgetSightings()
			if !ls.isFullSized() && ls.room.fullTables > 0 {
				ls.enlarge()
			}
		}
		return nil
	}
	ls.recent[sample(nodes)] = known
	if !known.row.isUsed {
		known.row.isUsed, ls.used = true, append(ls.used, known.row)
	}
	return known.row
}
