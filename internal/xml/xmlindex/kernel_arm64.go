//go:build !purego

package xmlindex

// indexBlocks indexes one or more blocks. It reads lookBehind bytes before src.
func (kernel) indexBlocks(src *byte, blocks int, text, attr *byte) (newlines int, clean bool) {
	return indexNEON(src, blocks, text, attr)
}

//go:noescape
func indexNEON(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)
