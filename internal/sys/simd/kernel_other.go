//go:build !(amd64 || arm64) || purego

package simd

func detect() Level { return Portable }

func countNewlines(*byte, int) int { panic("simd: no vector kernel in this build") }
