package xmlscan

import (
	"bytes"
	"testing"
)

func TestLastBracketIsLastIndexByte(t *testing.T) {
	for _, filler := range []byte{'a', '<' + 1, '<' | 0x80, 0} {
		for at := -1; at < 1100; at++ {
			data := bytes.Repeat([]byte{filler}, 1100)
			if at >= 0 {
				data[at], data[max(0, at-3)] = '<', '<'
			}
			if got := lastBracket(data); got != at {
				t.Fatalf("among %q: got %d, want %d", filler, got, at)
			}
		}
	}
}
