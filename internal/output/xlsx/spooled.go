package xlsx

import (
	"github.com/xmlrows/xmlrows/internal/output/deflate"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// spooledXML compresses what is written to it, as the zip file will hold it,
// and keeps that until the workbook is closed.
type spooledXML struct {
	*deflate.Writer
	compressed blocks
}

// spoolBytes are shared by a workbook's tables for what has not gone to disk.
const spoolBytes = 8 << 20

func (b *Workbook) newSpooledXML() *spooledXML {
	x := &spooledXML{compressed: blocks{book: b}}
	x.Writer = b.compressors.NewWriter(&x.compressed, deflate.Fastest)
	return x
}

type blocks struct {
	spool.Buffer
	book *Workbook
	size uint64
}

func (b *blocks) Write(block []byte) (int, error) {
	b.MaxMemory = spoolBytes / len(b.book.tables)
	if err := b.Add(0, block); err != nil {
		return 0, err
	}
	b.size += uint64(len(block))
	return len(block), nil
}
