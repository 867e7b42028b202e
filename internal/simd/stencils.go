package simd

// MaxStencil is the length of the longest text that a stencil can describe.
const MaxStencil = 32

// Stencils holds one shape of text for each length. The empty text always fits.
type Stencils [MaxStencil + 1]stencil

// stencil has a range for each byte and the one after it, read as a big-endian number.
type stencil struct{ low, width [MaxStencil]uint16 }

// NewStencils takes shapes of different lengths. In a shape, each byte stands for itself unless
// ranges has the least and greatest text for it. Those are one byte each, or two digits each.
func NewStencils(shapes []string, ranges map[byte][2]string) *Stencils {
	s := new(Stencils)
	for size := 1; size < len(s); size++ {
		s[size].low[0] = 0xFFFF // no text starts so
	}
	for _, shape := range shapes {
		var pairs [][2]string
		for _, c := range []byte(shape) {
			switch r, found := ranges[c]; {
			case !found:
				pairs = append(pairs, [2]string{string([]byte{c, 0}), string([]byte{c, 0xFF})})
			case len(r[0]) == 1:
				pairs = append(pairs, [2]string{r[0] + "\x00", r[1] + "\xFF"})
			default:
				pairs = append(pairs, r, [2]string{"0\x00", "9\xFF"})
			}
		}
		number := func(pair string) uint16 { return uint16(pair[0])<<8 | uint16(pair[1]) }
		for i, r := range pairs {
			s[len(pairs)].low[i], s[len(pairs)].width[i] = number(r[0]), number(r[1])-number(r[0])
		}
	}
	return s
}

// pairOrder is the shuffle that makes those numbers of a text.
var pairOrder = func() (order [2 * MaxStencil]byte) { //nolint:unused // the assembly reads it
	for i := range byte(MaxStencil) {
		order[2*i], order[2*i+1] = i+1, i
	}
	return order
}()
