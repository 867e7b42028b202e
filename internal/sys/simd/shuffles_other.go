//go:build !amd64 || purego

package simd

const noShuffles = "simd: no kernel with byte shuffles in this build"

func mapBytes(*ByteMap, *byte, []byte) int { panic(noShuffles) }

func appendLine(*Line, []byte, *Span, *Areas, *[]byte) (length int, doubts uint64) { panic(noShuffles) }

func copyUntil(*Set, *byte, []byte) int { panic(noShuffles) }
