package split

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
)

func TestPanicFailsTheWriting(t *testing.T) {
	// A plan without an index cannot be walked.
	if err := writeParts(t.Context(), plan{}, copier{}, 2); !fault.IsPanic(err) {
		t.Errorf("got %v", err)
	}
}
