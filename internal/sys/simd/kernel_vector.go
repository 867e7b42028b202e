//go:build (amd64 || arm64) && !purego

package simd

// pageSize divides the size of a memory page on every system Go runs on.
// Bytes that share such a page with a cell can be read without a fault.
const pageSize = 4096 //nolint:unused // the assembly reads it through go_asm.h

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
func copyFields(f *Fields, dst []byte, cells [][]byte) (length, done int)
