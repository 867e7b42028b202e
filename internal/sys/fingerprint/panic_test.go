package fingerprint

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
)

type panicker struct{}

func (panicker) ReadAt([]byte, int64) (int, error) { panic("boom") }

func TestPanicFailsTheDigest(t *testing.T) {
	if _, err := DigestAt(t.Context(), panicker{}, 8*pieceSize, 3); !fault.IsPanic(err) {
		t.Errorf("got %v", err)
	}
}
