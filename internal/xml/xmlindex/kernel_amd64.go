//go:build !purego

package xmlindex

// indexBlocks indexes one or more blocks. It reads lookBehind bytes before src.
func (k kernel) indexBlocks(src *byte, blocks int, text, attr *byte) (newlines int, clean bool) {
	if k == avx512 {
		return indexAVX512(src, blocks, text, attr)
	}
	return indexAVX2(src, blocks, text, attr)
}

//go:noescape
func indexAVX2(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)

//go:noescape
func indexAVX512(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)

// decodeReferences is References.decodePortable.
//
//go:noescape
func decodeReferences(r *References, dst []byte, src, stops *byte, pos int, plain byte) (length, next int, isDone bool)
