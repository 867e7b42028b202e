//go:build !(amd64 || arm64) || purego

package simd

const noKernel = "simd: no vector kernel in this build"

func best() kernel { return portable }

func (kernel) indexBlocks(*byte, int, *byte, *byte) (newlines int, clean bool) { panic(noKernel) }

func countNewlines(*byte, int) int { panic(noKernel) }

func copyFields(*Fields, []byte, [][]byte) (length, done int) { panic(noKernel) }
