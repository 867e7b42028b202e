//go:build (amd64 || arm64) && !purego

package simd

//nolint:unused // the assembly reads these through go_asm.h
const (
	// pageSize divides the size of a memory page on every system Go runs on.
	// Bytes that share such a page with a cell can be read without a fault.
	pageSize = 4096

	// fieldSlack is the room that copyFields wants beyond twice a cell's length:
	// a 64-byte store that starts at the field's end, two quotes and a delimiter.
	fieldSlack = 64 + 3
)

// countNewlines counts each LF, and each CR that no LF follows, in one or more
// vectors. It reads one byte past them.
//
//go:noescape
func countNewlines(src *byte, vectors int) int

// copyFields is AppendRun for a one-byte delimiter, and returns dst's new
// length. It copies each cell while gathering its classes, and copies it again
// if they call for quotes.
//
// AVX-512 masks its loads. AVX2 and NEON read up to vectorSize-1 bytes past a
// cell, so they stop before one that ends that close to the end of a page.
//
//go:noescape
func copyFields(f *Fields, suspectStart *[256]bool, dst []byte, cells [][]byte) (length, done int)
