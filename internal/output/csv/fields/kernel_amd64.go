//go:build !purego

package fields

import "github.com/xmlrows/xmlrows/internal/sys/simd"

const avx512 = simd.AVX512 //nolint:unused // the assembly reads it through go_asm.h

// copyFields jumps to this one.
//
//nolint:unused // only assembly refers to it
//go:noescape
func copyFieldsAVX512(f *Encoder, dst []byte, cells [][]byte) (length, done int)
