// Package simd says which vector instructions the processor has, and holds the vector loops
// that know no format: counting line ends, mapping bytes and finding those of a set.
//
// Every kernel, here and in other packages, has a portable twin that defines the right
// answer. The twin runs on other processors and under the purego build tag.
package simd

// Level names a set of vector instructions. A processor that runs one runs all those below
// it. Calls switch on a Level, not through a function value, so that arguments stay on the stack.
type Level uint8

// The levels, from the lowest.
const (
	Portable Level = iota
	Vector         // AVX2 with BMI2, or NEON
	AVX512         // with the byte shuffles of VBMI and VBMI2
)

var supported = detect()

// Best returns the highest level that this processor and this build run.
func Best() Level { return supported }

// moveSize is the most that a kernel writes past the end of its result.
const moveSize = 64

// vectorSize is the number of bytes per step of countNewlines.
const vectorSize = 32
