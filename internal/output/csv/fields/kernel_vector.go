//go:build (amd64 || arm64) && !purego

package fields

// fieldSlack is the room that a kernel wants beyond twice a cell's length:
// a 64-byte store that starts at the field's end, two quotes and a delimiter.
const fieldSlack = 64 + 3 //nolint:unused // the assembly reads it through go_asm.h

// pageSize divides the size of a memory page on every system Go runs on.
// Bytes that share such a page with a cell can be read without a fault.
const pageSize = 4096 //nolint:unused // the assembly reads it through go_asm.h

// copyFields is AppendRun for a one-byte delimiter, and returns dst's new
// length. It copies each cell while gathering its classes, and copies it again
// if they call for quotes.
//
// AVX-512 masks its loads. AVX2 and NEON read up to vectorSize-1 bytes past a
// cell, so they stop before one that ends that close to the end of a page.
//
//go:noescape
func copyFields(f *Encoder, dst []byte, cells [][]byte) (length, done int)
