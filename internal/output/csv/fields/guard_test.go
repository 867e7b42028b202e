//go:build linux || darwin

package fields

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/sys/simd/simdtest"
)

func TestFieldsBesideGuardPages(t *testing.T) {
	for _, text := range []string{"x", `x"`} {
		page := simdtest.GuardedPage(t, text)
		for size := range 131 {
			cells := [][]byte{page[:size]}
			for gap := range vectorSize + 2 {
				cells = append(cells, page[len(page)-gap-size:len(page)-gap])
			}
			checkFields(t, cells, 1<<14)
		}
	}
}
