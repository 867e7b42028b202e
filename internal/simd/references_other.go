//go:build !amd64 || purego

package simd

func (kernel) decodes() bool { return false }

func decodeReferences(*References, []byte, *byte, *byte, int) (length, next int, isDone bool) {
	panic("simd: no kernel for references in this build")
}
