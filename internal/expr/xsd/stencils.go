package xsd

import (
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

// Stencils returns the commonest forms of a type, in which all text is valid. It is nil for a type that has too many.
func (t Type) Stencils() *simd.Stencils { return stencils()[t] }

var stencils = sync.OnceValue(func() (of [len(names)]*simd.Stencils) {
	ranges := map[byte][2]string{
		'#': {"0", "9"}, 'M': {"01", "12"}, 'D': {"01", "28"}, 'm': {"03", "12"}, 'd': {"29", "30"},
		'h': {"00", "23"}, 's': {"00", "59"}, 'z': {"00", "13"},
	}
	var integers, dateTimes []string
	for size := len("9223372036854775807"); size > 0; size-- { // of one length, the positive form comes first
		digits := strings.Repeat("#", size)
		integers = append(integers, digits, "-"+digits)
	}
	dates := []string{"####-M-D", "####-m-d"}
	for _, date := range dates {
		for rest := range strings.SplitSeq(" Z .### .###Z .###### .######Z .#######Z +z:s -z:s .###+z:s .###-z:s .######+z:s", " ") {
			dateTimes = append(dateTimes, date+"Th:s:s"+rest)
		}
	}
	of[Integer], of[Date], of[DateTime] = simd.NewStencils(integers, ranges), simd.NewStencils(dates, ranges), simd.NewStencils(dateTimes, ranges)
	return of
})
