//go:build (amd64 || arm64) && !purego

package fields

var tables kernelTables

// kernelTables holds what the AVX2 and NEON kernels look up.
type kernelTables struct {
	// The vector at keep[vectorSize-n:] masks all but the first n bytes.
	keep [2 * vectorSize]byte

	// doubling[m] shuffles eight bytes so that those marked in m come twice.
	doubling [256][16]byte
}

func init() {
	for i := range vectorSize {
		tables.keep[i] = 0xFF
	}
	for marked := range tables.doubling {
		to := 0
		for from := range byte(8) {
			tables.doubling[marked][to], tables.doubling[marked][to+1] = from, from
			to += 1 + marked>>from&1
		}
	}
}
