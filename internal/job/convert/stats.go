package convert

import (
	"encoding/binary"
	"encoding/json"
	"io"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// Stats counts what a run did. A rejected file counts only in RejectedFiles.
type Stats struct {
	Documents        int64       `json:"documents"`
	Bytes            int64       `json:"bytes"` // of XML, decompressed and in UTF-8
	Rows             int64       `json:"rows"`
	Duplicates       int64       `json:"duplicates,omitempty"` // rows that unique dropped
	Guarded          int64       `json:"guarded_cells"`
	RejectedRecords  int64       `json:"rejected_records"`
	RejectedFiles    int64       `json:"rejected_files"`
	FailedWarns      int64       `json:"failed_warns"`
	CutOffFiles      int64       `json:"cut_off_files,omitempty"`     // that were salvaged
	SkippedDocuments int64       `json:"skipped_documents,omitempty"` // among several in a file, for their root
	Loops            []LoopStats `json:"loops"`                       // by the engine's loop number
	Blemishes        []Blemish   `json:"blemishes,omitempty"`         // one for each kind that was met
}

// LoopStats counts the iterations of one loop: Read = Kept + Filtered + Rejected.
type LoopStats struct {
	Name       string  `json:"name"`
	Read       int64   `json:"read"`
	Kept       int64   `json:"kept"`
	Filtered   int64   `json:"filtered"`
	Rejected   int64   `json:"rejected"`
	Rows       int64   `json:"rows"`
	Duplicates int64   `json:"duplicates,omitempty"`
	Filled     []int64 `json:"-"` // for each column, the rows in which it was not missing
}

func (l *LoopStats) isEmpty() bool { return l.Read == 0 && l.Rows == 0 && l.Duplicates == 0 }

// WriteJSON writes the counts as one object.
func (s Stats) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

// NewStats returns the counts of a run that has read nothing yet.
func NewStats(m *mapfile.Map) Stats {
	s := Stats{Loops: make([]LoopStats, len(m.Loops))}
	for i, loop := range m.Loops {
		s.Loops[i] = LoopStats{Name: loop.Name, Filled: make([]int64, len(loop.Columns))}
	}
	return s
}

// AddDocument adds the counts of one document.
func (s *Stats) AddDocument(file string, counts engine.Stats) {
	s.addPacked(packCounts(nil, file, counts))
}

// packCounts writes one document's counts for addPacked.
func packCounts(dst []byte, file string, s engine.Stats) []byte {
	dst = appendVarints(dst, s.Bytes, s.Guarded)
	dst = packBlemishes(dst, file, s.Blemishes)
	for i := range s.Loops {
		loop := &s.Loops[i]
		if loop.Read == 0 && loop.Rows == 0 {
			continue
		}
		dst = appendVarints(dst, int64(i), loop.Read, loop.Kept, loop.Filtered, loop.Rejected)
		dst = appendVarints(dst, loop.Rows, int64(len(loop.Filled)))
		dst = appendVarints(dst, loop.Filled...)
	}
	return dst
}

func appendVarints(dst []byte, values ...int64) []byte {
	for _, value := range values {
		dst = binary.AppendVarint(dst, value)
	}
	return dst
}

func (s *Stats) addPacked(data []byte) {
	next := func() (value int64) {
		value, data = cutVarint(data)
		return value
	}
	s.Documents++
	s.Bytes += next()
	s.Guarded += next()
	data = s.addPackedBlemishes(data)
	for len(data) > 0 {
		loop := &s.Loops[next()]
		loop.Read += next()
		loop.Kept += next()
		loop.Filtered += next()
		loop.Rejected += next()
		rows := next()
		loop.Rows += rows
		s.Rows += rows
		for column := range next() {
			loop.Filled[column] += next()
		}
	}
}

func (s *Stats) add(other Stats) {
	s.Documents += other.Documents
	s.Bytes += other.Bytes
	s.Rows += other.Rows
	s.Duplicates += other.Duplicates
	s.Guarded += other.Guarded
	for _, b := range other.Blemishes {
		s.addBlemish(b)
	}
	for i := range other.Loops {
		loop, from := &s.Loops[i], &other.Loops[i]
		if from.isEmpty() {
			continue
		}
		loop.Read += from.Read
		loop.Kept += from.Kept
		loop.Filtered += from.Filtered
		loop.Rejected += from.Rejected
		loop.Rows += from.Rows
		loop.Duplicates += from.Duplicates
		for column, filled := range from.Filled {
			loop.Filled[column] += filled
		}
	}
}

func (s *Stats) clear() {
	for i := range s.Loops {
		if loop := &s.Loops[i]; !loop.isEmpty() {
			clear(loop.Filled)
			*loop = LoopStats{Name: loop.Name, Filled: loop.Filled}
		}
	}
	*s = Stats{Loops: s.Loops}
}
