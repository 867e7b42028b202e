package xsd

import (
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/simd"
)

// Stencils returns the commonest forms of a type, in which all text is valid. It is nil for a type that has too many.
func (t Type) Stencils() *simd.Stencils { return stencils()[t] }

var stencils = sync.OnceValue(func() (of [len(names)]*simd.Stencils) {
	// Later days are left out, since they depend on the month, and the hours of a zone since they depend on its minutes.
	ranges := map[byte][2]string{'#': {"0", "9"}, 'M': {"01", "12"}, 'D': {"01", "28"}, 'h': {"00", "23"}, 's': {"00", "59"}, 'z': {"00", "13"}}
	var integers, dateTimes []string
	for size := range simd.MaxStencil {
		integers = append(integers, strings.Repeat("#", size+1))
	}
	for _, rest := range []string{"", "Z", ".#", ".##", ".###", ".###Z", "+z:s", ".######", ".######Z", ".#######Z", ".###+z:s", ".#########Z", ".######+z:s"} {
		dateTimes = append(dateTimes, "####-M-DTh:s:s"+rest)
	}
	of[Integer], of[Date], of[DateTime] = simd.NewStencils(integers, ranges), simd.NewStencils([]string{"####-M-D"}, ranges), simd.NewStencils(dateTimes, ranges)
	return of
})
