package xmlindex

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Padding is how many readable bytes must follow the text that References reads.
const Padding = 128

// References decodes text in which the only stops are a few short references,
// such as &lt;. It never changes, so goroutines may share it.
type References struct {
	// Both are indexed by referenceSlot. In spellings, row i holds byte i of each
	// reference, or 0 past its end, and the last row its character.
	spellings [maxReference + 1][referenceSlots]byte
	words     [referenceSlots]referenceWord
	lineEnd   [2]byte // the first is dropped before the second
	kernel    kernel
}

type referenceWord struct {
	word, mask uint64
	char, size byte
}

const (
	minReference, maxReference = len("&lt;"), len("&quot;")
	referenceSlots             = 64

	// windowSize is how many marks of a bitmap one load gives, wherever they start.
	windowSize = 56
	// moveSize is the most that is written past the end of the decoded text.
	moveSize = 64
)

// referenceSlot hashes the three bytes after the ampersand, in a way that suits vectors too.
func referenceSlot(word uint64) uint64 { return (word>>8 + word>>16 + 2*(word>>24)) % referenceSlots }

// NewReferences builds the tables. Each reference must have a slot of its own, and no stop but its ampersand.
// With joinsCRLF, each CR that an LF follows is dropped.
func NewReferences(characters map[string]byte, joinsCRLF bool) *References {
	r := &References{kernel: best(), lineEnd: [2]byte{0xFF, 0xFF}} // no stop is 0xFF
	if joinsCRLF {
		r.lineEnd = [2]byte{'\r', '\n'}
	}
	for slot := range r.words {
		r.words[slot].word, r.spellings[1][slot] = 1, 0xFF // neither ever matches
	}
	for text, char := range characters {
		var spelling [8]byte
		copy(spelling[:], text)
		word := binary.LittleEndian.Uint64(spelling[:])
		slot := referenceSlot(word)
		if len(text) < minReference || len(text) > maxReference || r.words[slot].mask != 0 {
			panic("xmlindex: no slot for the reference " + text)
		}
		r.words[slot], spelling[maxReference] = referenceWord{word, 1<<(8*len(text)) - 1, char, byte(len(text))}, char
		for i := range r.spellings {
			r.spellings[i][slot] = spelling[i]
		}
	}
	return r
}

// Word loads eight bytes, with no check of their bounds.
func Word(p unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, at))[:])
}

func window(stops unsafe.Pointer, at int) uint64 {
	return Word(stops, at>>3) >> (at & 7) & (1<<windowSize - 1)
}

// at returns the reference that starts at pos, or nil.
func (r *References) at(src unsafe.Pointer, pos int) *referenceWord {
	word := Word(src, pos)
	if known := &r.words[referenceSlot(word)]; word&known.mask == known.word {
		return known
	}
	return nil
}

func (r *References) isLineEnd(src unsafe.Pointer, pos int) bool {
	return *(*[2]byte)(unsafe.Add(src, pos)) == r.lineEnd
}

// isPlain leaves a stop that may start "]]>" to the caller.
func isPlain(src unsafe.Pointer, pos int, plain byte) bool {
	text := (*[3]byte)(unsafe.Add(src, pos))
	return text[0] == plain && text[2] != '>'
}

// Skip returns the first position from pos on that stops marks, and that Append cannot
// decode. stops is a bitmap from Index, and src is followed by a zero byte and Padding.
// plain is a marked byte that stands for itself here, such as the other quote.
func (r *References) Skip(src, stops []byte, pos int, plain byte) int {
	// No reference holds a second stop, so the next is found without waiting for its size.
	text := unsafe.Pointer(unsafe.SliceData(src))
	for at := pos; ; at += windowSize {
		for marks := window(unsafe.Pointer(unsafe.SliceData(stops)), at); marks != 0; marks &= marks - 1 {
			stop := at + bits.TrailingZeros64(marks)
			if r.at(text, stop) == nil && !r.isLineEnd(text, stop) && !isPlain(text, stop, plain) {
				return stop
			}
		}
	}
}

// Append is Skip that also appends the decoded text. It may overwrite any spare capacity of dst.
func (r *References) Append(dst, src, stops []byte, pos int, plain byte) (out []byte, stop int) {
	text, marks := unsafe.SliceData(src), unsafe.SliceData(stops)
	for {
		var length int
		var isDone bool
		if r.kernel == avx512 {
			length, pos, isDone = decodeReferences(r, dst, text, marks, pos, plain)
		} else {
			length, pos, isDone = r.decodePortable(dst, unsafe.Pointer(text), unsafe.Pointer(marks), pos, plain)
		}
		if isDone {
			return dst[:length], pos
		}
		// All that is left of a usual src, since growing by steps would touch much fresh memory.
		const usual = 256 << 10
		room := max(r.Skip(src, stops, pos, plain)-pos, min(len(src)-pos, usual), length/4) + 2*moveSize
		if dst = dst[:length]; cap(dst)-length < room {
			dst = append(make([]byte, 0, length+room), dst...) // slices.Grow would clear, and so touch, all of it
		}
	}
}

// decodePortable returns dst's new length, and how far it has come. It is not done if dst lacks room.
func (r *References) decodePortable(
	dst []byte, src, stops unsafe.Pointer, pos int, plain byte,
) (length, next int, isDone bool) {
	to, length := unsafe.Pointer(unsafe.SliceData(dst)), len(dst)
	for length+2*moveSize <= cap(dst) {
		at := pos
		for marks := window(stops, at); marks != 0; marks &= marks - 1 {
			stop := at + bits.TrailingZeros64(marks)
			move(unsafe.Add(to, length), unsafe.Add(src, pos), stop-pos)
			length += stop - pos
			if known := r.at(src, stop); known != nil {
				*(*byte)(unsafe.Add(to, length)) = known.char
				pos, length = stop+int(known.size), length+1
			} else if isPlain(src, stop, plain) {
				pos = stop
			} else if pos = stop + 1; !r.isLineEnd(src, stop) {
				return length, stop, true
			}
		}
		if rest := at + windowSize - pos; rest > 0 {
			move(unsafe.Add(to, length), unsafe.Add(src, pos), rest)
			pos, length = pos+rest, length+rest
		}
	}
	return length, pos, false
}

// move copies size bytes and some more. Go would call memmove for any piece larger than these.
func move(to, from unsafe.Pointer, size int) {
	type piece [16]byte
	out, in := (*[moveSize / 16]piece)(to), (*[moveSize / 16]piece)(from)
	out[0] = in[0]
	if out[1] = in[1]; size > moveSize/2 {
		out[2] = in[2]
		out[3] = in[3]
	}
}
