//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const (
	avx2 kernel = iota + 1
	avx512
)

var supported = detect()

func best() kernel { return supported }

func detect() kernel {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI2 || !x.HasPOPCNT:
		return portable
	case x.HasAVX512BW && x.HasAVX512VL && x.HasAVX512VBMI && x.HasAVX512VBMI2:
		// VBMI2 also rules out the early processors that AVX-512 slows down.
		return avx512
	}
	return avx2
}

// indexBlocks indexes one or more blocks. It reads lookBehind bytes before src.
func (k kernel) indexBlocks(src *byte, blocks int, text, attr *byte) (newlines int, clean bool) {
	if k == avx512 {
		return indexAVX512(src, blocks, text, attr)
	}
	return indexAVX2(src, blocks, text, attr)
}

//go:noescape
func indexAVX2(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)

//go:noescape
func indexAVX512(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)

// copyFields jumps to this one.
//
//go:noescape
func copyFieldsAVX512(f *Fields, dst []byte, cells [][]byte) (length, done int) //nolint:unused // only assembly refers to it

// shuffles reports whether the kernels below can run. They need AVX-512's byte shuffles.
func (k kernel) shuffles() bool { return k == avx512 }

// decodeReferences is References.decodePortable.
//
//go:noescape
func decodeReferences(r *References, dst []byte, src, stops *byte, pos int, plain byte) (length, next int, isDone bool)

// appendLine is Line.Append, and returns dst's new length, or 0 if it refuses the row.
//
//go:noescape
func appendLine(l *Line, dst []byte, record *Span, areas *Areas, cells *[]byte) (length int, doubts uint64)

// copyUntil is Set.copyPortable. It writes up to moveSize bytes past its result.
//
//go:noescape
func copyUntil(s *Set, dst *byte, text []byte) int

// mapBytes is ByteMap.mapPortable. It writes up to moveSize bytes past its result.
//
//go:noescape
func mapBytes(m *ByteMap, dst *byte, text []byte) int
