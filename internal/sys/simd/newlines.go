package simd

import "bytes"

// Newlines counts line ends: LF, CRLF and a lone CR count once
// each. A CR at the very end counts, so do not split src inside a CRLF.
func Newlines(src []byte) int { return Best().newlines(src) }

func (k Level) newlines(src []byte) int {
	if k == Portable || len(src) <= vectorSize {
		return newlinesPortable(src)
	}
	// The kernel looks one byte ahead, and leaves a CRLF to be counted at its LF.
	vectors := (len(src) - 1) / vectorSize
	return countNewlines(&src[0], vectors) + newlinesPortable(src[vectors*vectorSize:])
}

func newlinesPortable(src []byte) int {
	n := bytes.Count(src, []byte{'\n'})
	for {
		cr := bytes.IndexByte(src, '\r')
		if cr < 0 {
			return n
		}
		src = src[cr+1:]
		if len(src) == 0 || src[0] != '\n' {
			n++
		}
	}
}
