//go:build !(amd64 || arm64) || purego

package fields

func copyFields(*Encoder, []byte, [][]byte) (length, done int) {
	panic("fields: no vector kernel in this build")
}
