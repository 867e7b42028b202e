package xmlindex

import "github.com/xmlrows/xmlrows/internal/sys/simd"

// A kernel is the implementation of the package's loops for one simd.Level.
type kernel simd.Level

const (
	portable = kernel(simd.Portable)
	avx512   = kernel(simd.AVX512)
)

func best() kernel { return kernel(simd.Best()) }
