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

func newSpooledXML() *spooledXML {
	x := new(spooledXML)
	x.Writer = deflate.NewWriter(&x.compressed, deflate.Fastest)
	return x
}

type blocks struct {
	spool.Buffer
	size uint64
}

func (b *blocks) Write(block []byte) (int, error) {
	if err := b.Add(0, block); err != nil {
		return 0, err
	}
	b.size += uint64(len(block))
	return len(block), nil
}
