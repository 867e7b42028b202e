// Package deflate64 reads zip's method 9, which Windows writes for large files.
//
// It is deflate (RFC 1951) with three changes: the window is 64 KB, distance
// codes 30 and 31 are in use, and length code 285 has 16 extra bits.
package deflate64

import (
	"errors"
	"io"
)

const (
	windowSize = 64 << 10
	maxLength  = 3 + 1<<16 - 1
	batchSize  = 128 << 10 // decoded between two slides of the window

	endOfBlock    = 256
	lengthCodes   = 286
	distanceCodes = 32
)

var errDamaged = errors.New("the Deflate64 stream is damaged")

type reader struct {
	bits bitReader
	// text is the window, and then what has been decoded since. Read has given text[:given].
	text  []byte
	given int
	err   error

	inBlock, isLast    bool
	literals, distance code
}

// NewReader returns the text that r holds. It may read a few bytes past the stream's end.
func NewReader(r io.ByteReader) io.Reader {
	return &reader{bits: bitReader{source: r}, text: make([]byte, 0, windowSize+batchSize+maxLength)}
}

func (r *reader) Read(p []byte) (int, error) {
	if r.given == len(r.text) && r.err == nil {
		r.given = copy(r.text, r.text[max(0, len(r.text)-windowSize):])
		r.text = r.text[:r.given]
		for r.err == nil && r.hasRoom() {
			r.err = r.step()
		}
	}
	n := copy(p, r.text[r.given:])
	if r.given += n; r.given < len(r.text) {
		return n, nil
	}
	return n, r.err
}

func (r *reader) hasRoom() bool { return len(r.text) < windowSize+batchSize }

func (r *reader) step() error {
	switch {
	case r.inBlock:
		return r.symbols()
	case r.isLast:
		return io.EOF
	}
	r.isLast = r.bits.take(1) == 1
	switch r.bits.take(2) {
	case 0:
		r.storedBlock()
	case 1:
		r.fixedCodes()
	case 2:
		r.dynamicCodes()
	default:
		r.bits.fail(errDamaged)
	}
	return r.bits.err
}

func (r *reader) storedBlock() {
	r.bits.take(r.bits.count % 8)
	size := r.bits.take(16)
	if r.bits.take(16) != size^0xffff {
		r.bits.fail(errDamaged)
	}
	for range size {
		b := r.bits.take(8)
		if r.bits.err != nil {
			return
		}
		r.text = append(r.text, byte(b))
	}
}

func (r *reader) fixedCodes() {
	var lengths [lengthCodes + 2 + distanceCodes]uint8
	from := 0
	for _, run := range [...]struct{ to, length int }{{144, 8}, {256, 9}, {280, 7}, {288, 8}, {len(lengths), 5}} {
		for ; from < run.to; from++ {
			lengths[from] = uint8(run.length)
		}
	}
	r.startBlock(lengths[:lengthCodes+2], lengths[lengthCodes+2:])
}

// lengthOrder is the order in which a block gives the code for its code lengths.
var lengthOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

func (r *reader) dynamicCodes() {
	literals := r.bits.take(5) + 257
	total := literals + r.bits.take(5) + 1
	var ofLengths [len(lengthOrder)]uint8
	for _, symbol := range lengthOrder[:r.bits.take(4)+4] {
		ofLengths[symbol] = uint8(r.bits.take(3))
	}
	var lengthCode code
	if !lengthCode.build(ofLengths[:]) {
		r.bits.fail(errDamaged)
	}
	lengths := make([]uint8, 0, lengthCodes+distanceCodes)
	for len(lengths) < total && r.bits.err == nil {
		length, times := uint8(0), 1
		switch symbol := r.bits.symbol(&lengthCode); {
		case symbol < 16:
			length = uint8(symbol)
		case symbol == 17:
			times = 3 + r.bits.take(3)
		case symbol == 18:
			times = 11 + r.bits.take(7)
		case len(lengths) == 0:
			r.bits.fail(errDamaged)
		default:
			length, times = lengths[len(lengths)-1], 3+r.bits.take(2)
		}
		for range times {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) != total {
		r.bits.fail(errDamaged)
		return
	}
	r.startBlock(lengths[:literals], lengths[literals:])
}

func (r *reader) startBlock(literals, distances []uint8) {
	if r.inBlock = r.literals.build(literals) && r.distance.build(distances); !r.inBlock {
		r.bits.fail(errDamaged)
	}
}

// symbols decodes until the block or the batch ends.
func (r *reader) symbols() error {
	for r.hasRoom() {
		switch symbol := r.bits.symbol(&r.literals); {
		case r.bits.err != nil:
			return r.bits.err
		case symbol < endOfBlock:
			r.text = append(r.text, byte(symbol))
		case symbol == endOfBlock:
			r.inBlock = false
			return nil
		default:
			r.match(symbol)
		}
	}
	return r.bits.err
}

// match repeats earlier text.
func (r *reader) match(symbol int) {
	length := 3
	if symbol == lengthCodes-1 {
		length += r.bits.take(16)
	} else {
		length += r.ranged(symbol-endOfBlock-1, 4)
	}
	from := len(r.text) - 1 - r.ranged(r.bits.symbol(&r.distance), 2)
	if symbol >= lengthCodes || from < 0 {
		r.bits.fail(errDamaged)
	}
	for length > 0 && r.bits.err == nil {
		n := min(length, len(r.text)-from)
		r.text = append(r.text, r.text[from:from+n]...)
		length -= n
	}
}

// ranged returns the number that a symbol and its extra bits stand for.
// After the first two groups of symbols, each group has one more extra bit.
func (r *reader) ranged(symbol, group int) int {
	if symbol < 2*group {
		return symbol
	}
	extra := uint(symbol/group - 1)
	return (group+symbol%group)<<extra + r.bits.take(extra)
}
