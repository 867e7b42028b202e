// Package fields copies cells into CSV, quoting those that need it. It has kernels for
// AVX-512, AVX2 and NEON, and a portable twin that defines the right answer.
package fields

import (
	"bytes"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

// vectorSize is the number of bytes per step of copyFields with AVX2 and NEON.
const vectorSize = 32

// Options says how cells become CSV fields.
type Options struct {
	Delimiter rune // not NUL, a double quote, CR or LF
	QuoteAll  bool

	// Suspects, at most four, describe cells that AppendRun leaves to its caller.
	Suspects []Suspect
}

// Suspect is a cell whose first byte is in Starts, and that holds a byte of Marks. The kernels
// also take for a mark any byte that has the low four bits of one and the high four of another.
type Suspect struct {
	Starts string
	Marks  string // ASCII, without control characters
}

// Encoder writes cells as CSV fields, each followed by the delimiter. It never
// changes, so goroutines may share it.
//
// The kernels know no rule of their own about which cells need quotes or are
// suspect: they read these tables.
type Encoder struct {
	// Each byte that calls for quotes has a class bit, and so has each Suspect. The class of an ASCII byte c is
	// lowNibble[c&15] & highNibble[c>>4], which a vector shuffle can look up.
	lowNibble, highNibble [16]byte
	class                 [256]byte
	watched               [256]byte // the classes that matter in a cell, by its first byte
	forced                byte      // classes that every cell has: quoteClasses or none
	delimiter             [utf8.UTFMax]byte
	delimiterLen          int
	kernel                simd.Level
	trusting              *Encoder // the same without suspects
}

const (
	quoteClasses = 0x0F // a double quote, CR, LF and the delimiter
	markClasses  = 0xF0

	quoted = "\"\r\n" // these and the delimiter put a cell in quotes
)

// New builds the tables for o.
func New(o Options) *Encoder {
	f := newEncoder(o)
	o.Suspects = nil
	f.trusting = newEncoder(o)
	return f
}

func newEncoder(o Options) *Encoder {
	f := new(Encoder)
	if o.QuoteAll {
		f.forced = quoteClasses
	}
	f.delimiterLen = utf8.EncodeRune(f.delimiter[:], o.Delimiter)
	if f.delimiterLen == 1 {
		f.kernel = simd.Best()
	}
	for i, c := range []byte(quoted + string(f.delimiter[:1])) {
		f.classify(c, 1<<i)
	}
	for c := range f.watched {
		f.watched[c] = quoteClasses
	}
	for i, suspect := range o.Suspects {
		class := [...]byte{0x10, 0x20, 0x40, 0x80}[i]
		for _, c := range []byte(suspect.Marks) {
			f.classify(c, class)
		}
		for _, c := range []byte(suspect.Starts) {
			f.watched[c] |= class
		}
	}
	return f
}

func (f *Encoder) classify(c, class byte) {
	f.class[c] |= class
	f.lowNibble[c&15] |= class
	f.highNibble[c>>4] |= class
}

// AppendRun appends fields for the first done cells. It stops before a suspect
// cell, and may stop before any other that is awkward, for instance when dst
// is nearly full. The caller writes that one with Append and calls again.
//
// It never grows dst, and may overwrite any of its spare capacity.
func (f *Encoder) AppendRun(dst []byte, cells [][]byte) (out []byte, done int) {
	if f.kernel == simd.Portable {
		return f.appendRunPortable(dst, cells)
	}
	length, done := copyFields(f, dst, cells)
	return dst[:length], done
}

func (f *Encoder) appendRunPortable(dst []byte, cells [][]byte) (out []byte, done int) {
	for i, cell := range cells {
		const quotes = 2
		if cap(dst)-len(dst) < 2*len(cell)+quotes+f.delimiterLen || f.isSuspect(cell) {
			return dst, i
		}
		dst = f.appendPortable(dst, cell)
	}
	return dst, len(cells)
}

func (f *Encoder) isSuspect(cell []byte) bool {
	return len(cell) > 0 && f.watched[cell[0]] != quoteClasses && f.classes(cell)&f.watched[cell[0]]&markClasses != 0
}

func (f *Encoder) classes(cell []byte) (all byte) {
	for _, c := range cell {
		all |= f.class[c]
	}
	return all
}

// Append appends one field, suspect or not. It may overwrite any spare
// capacity of dst.
func (f *Encoder) Append(dst, cell []byte) []byte {
	if f.kernel != simd.Portable {
		if length, done := copyFields(f.trusting, dst, [][]byte{cell}); done == 1 {
			return dst[:length]
		}
	}
	return f.appendPortable(dst, cell)
}

func (f *Encoder) appendPortable(dst, cell []byte) []byte {
	if f.forced != 0 || f.NeedsQuotes(cell) {
		return f.AppendQuoted(dst, cell)
	}
	return f.AppendBare(dst, cell)
}

// NeedsQuotes reports whether cell holds the delimiter, a double quote, CR or LF.
func (f *Encoder) NeedsQuotes(cell []byte) bool {
	// From about this length, four vector searches beat a lookup per byte.
	const long = 32
	if len(cell) < long && f.delimiterLen == 1 {
		return f.classes(cell)&quoteClasses != 0
	}
	for i := range len(quoted) {
		if bytes.IndexByte(cell, quoted[i]) >= 0 {
			return true
		}
	}
	return bytes.Contains(cell, f.delimiter[:f.delimiterLen])
}

// AppendBare appends one field without quotes, whatever it holds.
func (f *Encoder) AppendBare(dst, cell []byte) []byte {
	return f.appendDelimiter(append(dst, cell...))
}

// AppendQuoted appends one field in quotes, whatever it holds.
func (f *Encoder) AppendQuoted(dst, cell []byte) []byte {
	dst = append(dst, '"')
	for {
		i := bytes.IndexByte(cell, '"')
		if i < 0 {
			return f.appendDelimiter(append(append(dst, cell...), '"'))
		}
		dst = append(append(dst, cell[:i+1]...), '"')
		cell = cell[i+1:]
	}
}

func (f *Encoder) appendDelimiter(dst []byte) []byte {
	if f.delimiterLen == 1 {
		return append(dst, f.delimiter[0])
	}
	return append(dst, f.delimiter[:f.delimiterLen]...)
}

// TrimDelimiter removes the delimiter after the last field of dst.
func (f *Encoder) TrimDelimiter(dst []byte) []byte {
	return dst[:len(dst)-f.delimiterLen]
}
