//go:build (amd64 || arm64) && !purego

package simd

// countNewlines counts each LF, and each CR that no LF follows, in one or more
// vectors. It reads one byte past them.
//
//go:noescape
func countNewlines(src *byte, vectors int) int
