package simd

func best() kernel { return portable }

func (kernel) indexBlocks(*byte, int, *byte, *byte) (newlines int, clean bool) {
	panic("simd: no vector kernel in this build")
}

func (f *Fields) appendRun(dst []byte, cells [][]byte) (length, done int) {
	return f.appendRunPortable(dst, cells)
}
