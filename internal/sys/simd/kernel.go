package simd

// A kernel names one implementation of the package's loops. Calls go through
// a switch on it, not a function value, so that arguments stay on the stack.
// Each architecture numbers its own from 1, and a processor that runs one runs
// all those below it.
type kernel uint8

const portable kernel = 0

// vectorSize is the number of bytes per step of countNewlines, and of
// copyFields with AVX2 and NEON.
const vectorSize = 32

// fieldSlack is the room that a kernel wants beyond twice a cell's length:
// a 64-byte store that starts at the field's end, two quotes and a delimiter.
const fieldSlack = 64 + 3
