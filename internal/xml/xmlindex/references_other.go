//go:build !amd64 || purego

package xmlindex

func decodeReferences(*References, []byte, *byte, *byte, int, byte) (length, next int, isDone bool) {
	panic("xmlindex: no AVX-512 kernel in this build")
}
