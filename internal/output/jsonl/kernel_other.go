//go:build !amd64 || purego

package jsonl

const hasKernel = false

func copyStrings(dst []byte, _ []field, _ [][]byte) (length, done int) { return len(dst), 0 }
