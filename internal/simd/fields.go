package simd

import (
	"bytes"
	"unicode/utf8"
)

// FieldOptions says how cells become CSV fields.
type FieldOptions struct {
	Delimiter rune // not NUL, a double quote, CR or LF
	QuoteAll  bool

	// A cell is suspect when its first byte is in SuspectStarts and any of its
	// bytes is in SuspectMarks. AppendRun leaves such a cell to its caller.
	SuspectStarts string
	SuspectMarks  string // at most four ASCII bytes, none of them NUL
}

// Fields writes cells as CSV fields, each followed by the delimiter. It never
// changes, so goroutines may share it.
//
// The kernels know no rule of their own about which cells need quotes or are
// suspect: they read these tables.
type Fields struct {
	// Each byte that matters has one class bit. The class of an ASCII byte c is
	// lowNibble[c&15] & highNibble[c>>4], which a vector shuffle can look up.
	lowNibble, highNibble [16]byte
	class                 [256]byte
	suspectStart          [256]bool
	forced                byte // classes that every cell has: quoteClasses or none
	delimiter             [utf8.UTFMax]byte
	delimiterLen          int
	kernel                kernel
}

const (
	quoteClasses = 0x0F // a double quote, CR, LF and the delimiter
	markClasses  = 0xF0

	quoted = "\"\r\n" // these and the delimiter put a cell in quotes
)

// NewFields builds the tables for o.
func NewFields(o FieldOptions) *Fields {
	f := new(Fields)
	if o.QuoteAll {
		f.forced = quoteClasses
	}
	f.delimiterLen = utf8.EncodeRune(f.delimiter[:], o.Delimiter)
	if f.delimiterLen == 1 {
		f.kernel = best()
	}
	f.classify(quoted+string(f.delimiter[:1]), quoteClasses)
	f.classify(o.SuspectMarks, markClasses)
	for _, c := range []byte(o.SuspectStarts) {
		f.suspectStart[c] = true
	}
	return f
}

// classify gives each byte of members one of the bits in classes.
func (f *Fields) classify(members string, classes byte) {
	for _, c := range []byte(members) {
		if classes == 0 {
			panic("simd: more bytes than classes")
		}
		bit := classes & -classes
		classes &^= bit
		f.class[c] |= bit
		f.lowNibble[c&15] |= bit
		f.highNibble[c>>4] |= bit
	}
}

// AppendRun appends fields for the first done cells. It stops before a suspect
// cell, and may stop before any other that is awkward, for instance when dst
// is nearly full. The caller writes that one with Append and calls again.
//
// It never grows dst, and may overwrite any of its spare capacity.
func (f *Fields) AppendRun(dst []byte, cells [][]byte) (out []byte, done int) {
	if f.kernel == portable {
		return f.appendRunPortable(dst, cells)
	}
	length, done := copyFields(f, &f.suspectStart, dst, cells)
	return dst[:length], done
}

func (f *Fields) appendRunPortable(dst []byte, cells [][]byte) (out []byte, done int) {
	for i, cell := range cells {
		const quotes = 2
		if cap(dst)-len(dst) < 2*len(cell)+quotes+f.delimiterLen || f.isSuspect(cell) {
			return dst, i
		}
		dst = f.appendPortable(dst, cell)
	}
	return dst, len(cells)
}

func (f *Fields) isSuspect(cell []byte) bool {
	return len(cell) > 0 && f.suspectStart[cell[0]] && f.classes(cell)&markClasses != 0
}

func (f *Fields) classes(cell []byte) (all byte) {
	for _, c := range cell {
		all |= f.class[c]
	}
	return all
}

// Append appends one field, suspect or not. It may overwrite any spare
// capacity of dst.
func (f *Fields) Append(dst, cell []byte) []byte {
	if f.kernel != portable {
		if length, done := copyFields(f, &noSuspects, dst, [][]byte{cell}); done == 1 {
			return dst[:length]
		}
	}
	return f.appendPortable(dst, cell)
}

var noSuspects [256]bool

func (f *Fields) appendPortable(dst, cell []byte) []byte {
	if f.forced != 0 || f.NeedsQuotes(cell) {
		return f.AppendQuoted(dst, cell)
	}
	return f.AppendBare(dst, cell)
}

// NeedsQuotes reports whether cell holds the delimiter, a double quote, CR or LF.
func (f *Fields) NeedsQuotes(cell []byte) bool {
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
func (f *Fields) AppendBare(dst, cell []byte) []byte {
	return f.appendDelimiter(append(dst, cell...))
}

// AppendQuoted appends one field in quotes, whatever it holds.
func (f *Fields) AppendQuoted(dst, cell []byte) []byte {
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

func (f *Fields) appendDelimiter(dst []byte) []byte {
	if f.delimiterLen == 1 {
		return append(dst, f.delimiter[0])
	}
	return append(dst, f.delimiter[:f.delimiterLen]...)
}

// TrimDelimiter removes the delimiter after the last field of dst.
func (f *Fields) TrimDelimiter(dst []byte) []byte {
	return dst[:len(dst)-f.delimiterLen]
}
