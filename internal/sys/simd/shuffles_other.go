//go:build !amd64 || purego

package simd

const noShuffles = "simd: no kernel with byte shuffles in this build"

func mapBytes(*ByteMap, *byte, []byte) int { panic(noShuffles) }

func copyUntil(*Set, *byte, []byte) int { panic(noShuffles) }
