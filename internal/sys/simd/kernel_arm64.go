//go:build !purego

package simd

// Go requires NEON of every arm64 processor.
func detect() Level { return Vector }
