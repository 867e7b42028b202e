//go:build !(amd64 || arm64) || purego

package xmlindex

func (kernel) indexBlocks(*byte, int, *byte, *byte) (newlines int, clean bool) {
	panic("xmlindex: no vector kernel in this build")
}
