package unique

import (
	"encoding/binary"
	"iter"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Encoder wraps an output's encoder. What a row adds to the counts travels with it, since it may yet be dropped.
type Encoder struct {
	inner   output.Encoder
	columns []spec.Column
	key     []int
	missing func() [2][]int32

	values                [][]byte // of the key's columns
	spelt, packed, counts []byte
	encoded               []byte
}

// NewEncoder returns an encoder for rows whose key is the columns with the given indexes.
func NewEncoder(inner output.Encoder, columns []spec.Column, key []int) *Encoder {
	return &Encoder{inner: inner, columns: columns, key: key, values: make([][]byte, len(key)), spelt: []byte{}}
}

// WatchMissing implements walk.MissingWatcher.
func (e *Encoder) WatchMissing(columns func() [2][]int32) { e.missing = columns }

// Limits implements output.LimitedEncoder.
func (e *Encoder) Limits() []output.Limit { return output.LimitsOf(e.inner) }

// Guarded implements output.Encoder. Each Row has its own count.
func (e *Encoder) Guarded() int64 { return 0 }

// AppendRow implements output.Encoder.
func (e *Encoder) AppendRow(dst []byte, cells [][]byte) []byte {
	e.spelt = e.spelt[:0]
	for i, column := range e.key {
		e.values[i] = nil
		if cell := cells[column]; cell != nil {
			start := len(e.spelt)
			e.spelt = appendValue(e.spelt, e.columns[column].Type, cell)
			e.values[i] = e.spelt[start:]
		}
	}
	e.packed = output.Packer{}.AppendRow(e.packed[:0], e.values)

	guarded := e.inner.Guarded()
	e.encoded = e.inner.AppendRow(e.encoded[:0], cells)
	e.counts = binary.AppendUvarint(e.counts[:0], uint64(e.inner.Guarded()-guarded))
	for _, columns := range e.missing() {
		for _, column := range columns {
			e.counts = binary.AppendUvarint(e.counts, uint64(column))
		}
	}
	return output.Packer{}.AppendRow(dst, [][]byte{e.packed, e.encoded, e.counts})
}

// Row is one row of an Encoder's.
type Row struct {
	Key     []byte
	Encoded []byte // for the output
	Guarded int64
	missing []byte
}

// Cut returns the first of an Encoder's rows, which shares their memory, and the rest.
func Cut(rows []byte) (first Row, rest []byte) {
	var parts [3][]byte
	rest = output.Unpack(rows, parts[:])
	guarded, width := binary.Uvarint(parts[2])
	return Row{Key: parts[0], Encoded: parts[1], Guarded: int64(guarded), missing: parts[2][width:]}, rest
}

// Missing yields the columns for which the document had no value.
func (r Row) Missing() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := r.missing; len(rest) > 0; {
			column, width := binary.Uvarint(rest)
			if !yield(int(column)) {
				return
			}
			rest = rest[width:]
		}
	}
}
