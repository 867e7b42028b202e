//go:build !purego

package jsonl

import "github.com/xmlrows/xmlrows/internal/sys/simd"

var hasKernel = simd.Best() >= simd.Vector

// copyStrings is field.append for the first done cells, and returns the length that dst then has. It stops
// at a field that is not inKernel, at text that needs an escape or ends near a page's end, and when dst is
// nearly full. It may overwrite any spare capacity of dst.
//
//go:noescape
func copyStrings(dst []byte, fields []field, cells [][]byte) (length, done int)
