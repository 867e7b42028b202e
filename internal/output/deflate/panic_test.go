package deflate

import (
	"io"
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
)

func TestPanicFailsTheWriter(t *testing.T) {
	w := NewWriter(io.Discard, nil) // compressing reads the level
	if _, err := w.Write([]byte("text")); err != nil {
		t.Fatal(err)
	}
	if err := w.Flush(); !fault.IsPanic(err) {
		t.Errorf("got %v", err)
	}
}
