//go:build !(amd64 || arm64) || purego

package simd

const noKernel = "simd: no vector kernel in this build"

func detect() Level { return Portable }

func countNewlines(*byte, int) int { panic(noKernel) }

func copyFields(*Fields, []byte, [][]byte) (length, done int) { panic(noKernel) }
