//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func detect() Level {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI2 || !x.HasPOPCNT:
		return Portable
	case x.HasAVX512BW && x.HasAVX512VL && x.HasAVX512VBMI && x.HasAVX512VBMI2:
		// VBMI2 also rules out the early processors that AVX-512 slows down.
		return AVX512
	}
	return Vector
}

// copyUntil is Set.copyPortable. It writes up to moveSize bytes past its result.
//
//go:noescape
func copyUntil(s *Set, dst *byte, text []byte) int

// mapBytes is ByteMap.mapPortable. It writes up to moveSize bytes past its result.
//
//go:noescape
func mapBytes(m *ByteMap, dst *byte, text []byte) int
