package split

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// none stands for no entry of the index.
const none = -1

// frame is an open element that may be a record or an ancestor.
type frame struct {
	place    *recordFilter
	start    int64
	isRecord bool
	isNamed  bool // Each names it as an ancestor

	// The piece in hand.
	pieceFrom, fieldsEnd int64
	inText               bool  // there is text since the last child element
	lastPiece            int64 // the one before, in the index
	hasPassedOver        bool

	// The walker's counts before the element, and its cuts once any before the element is made.
	recordsThen, cutsThen, cutsAtStart int64
	// The lengths to truncate the index to, if the element turns out to be a
	// field, an ancestor without records, or something with no cut in it.
	ifField, ifEmpty, ifUncut int64
	parentsPiece              int64 // its parent's lastPiece before it
}

func (f *frame) addField(end int64) { f.fieldsEnd, f.inText = end, false }

// endPiece starts a new piece after a child that is no field.
func (f *frame) endPiece(offset int64) {
	f.pieceFrom = offset
	f.addField(offset)
}

// readGap takes the checked bytes between child elements, which start at
// offset. They may begin with the element's own start tag.
func (f *frame) readGap(gap []byte, offset int64) {
	if f.place.isDocument() {
		f.fieldsEnd = offset + int64(len(gap))
		return
	}
	pos := 0
	if offset == f.start && len(gap) > 0 {
		pos = startTagLength(gap)
		f.fieldsEnd = offset + int64(pos)
	}
	for pos < len(gap) && !f.inText {
		if xmlchar.IsSpace(gap[pos]) {
			pos++
			continue
		}
		length := remarkLength(gap[pos:])
		pos, f.inText = pos+length, length == 0
		// Remarks between records are about those records. Repeating them would make the output quadratic.
		if f.lastPiece == none {
			f.fieldsEnd = offset + int64(pos)
		}
	}
}

func startTagLength(tag []byte) int {
	pos := 0
	for ; tag[pos] != '>'; pos++ {
		if quote := tag[pos]; quote == '"' || quote == '\'' {
			pos += 1 + bytes.IndexByte(tag[pos+1:], quote)
		}
	}
	return pos + 1
}

// remarkLength measures the comment or processing instruction that text starts with, if any.
func remarkLength(text []byte) int {
	for _, marks := range [...][2]string{{"<!--", "-->"}, {"<?", "?>"}} {
		if rest, ok := bytes.CutPrefix(text, []byte(marks[0])); ok {
			return len(marks[0]) + bytes.Index(rest, []byte(marks[1])) + len(marks[1])
		}
	}
	return 0
}
