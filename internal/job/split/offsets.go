package split

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// offsets is a table of the engine's, kept on disk: where the nodes that one
// expression selects start, in order.
type offsets struct {
	file   *spool.File
	reader *bufio.Reader
	next   int64 // exhausted at the end, or after an error
	err    error
}

const exhausted = math.MaxInt64

// selection is the engine's answer. What it was not asked stays empty.
type selection struct{ records, ancestors offsets }

// fill runs the engine over the document, if names do not settle Each.
func (s *selection) fill(ctx context.Context, text *rereadable, o Options) (err error) {
	if !o.Each.needsEngine {
		return nil
	}
	asked := []*offsets{&s.records}
	if o.Each.asksAncestors {
		asked = append(asked, &s.ancestors)
	}
	var out engine.Output
	for _, table := range asked {
		if table.file, err = spool.TempFile(); err != nil {
			return err
		}
		out.Tables = append(out.Tables, engine.Table{Rows: table})
	}
	in := engine.Input{Name: text.name, FitsLabel: text.fitsLabel}
	in.Reader, in.Reread = text.open()
	runner := o.Each.plan.NewRunner(engine.Options{Jobs: o.Jobs, MaxMemory: o.MaxMemory, DTD: o.DTD, BlockSize: o.blockSize})
	_, err = runner.Run(ctx, in, out)
	return err
}

func (s *selection) close() {
	for _, file := range []*spool.File{s.records.file, s.ancestors.file} {
		if file != nil {
			_ = file.Close() // its content is no longer wanted
		}
	}
}

// NewEncoder implements output.Rows.
func (*offsets) NewEncoder() output.Encoder { return offsetEncoder{} }

// Write implements output.Rows.
func (o *offsets) Write(rows []byte) error {
	_, err := o.file.Write(rows)
	return err
}

type offsetEncoder struct{}

func (offsetEncoder) Guarded() int64 { return 0 }

func (offsetEncoder) AppendRow(dst []byte, cells [][]byte) []byte {
	var offset uint64
	for _, digit := range cells[0] {
		offset = 10*offset + uint64(digit-'0')
	}
	return binary.AppendUvarint(dst, offset)
}

func (o *offsets) rewind() {
	if o.next = exhausted; o.file != nil {
		o.reader = bufio.NewReaderSize(fromStart(o.file), 64<<10)
		o.advance()
	}
}

func (o *offsets) advance() {
	next, err := binary.ReadUvarint(o.reader)
	if o.next = int64(next); err != nil {
		o.next = exhausted
		if !errors.Is(err, io.EOF) {
			o.err = err
		}
	}
}

// skipTo passes the offsets before pos.
func (o *offsets) skipTo(pos int64) {
	for o.next < pos {
		o.advance()
	}
}

// confirms settles what names say of the element at pos. Calls come in order.
func (o *offsets) confirms(c certainty, pos int64) bool {
	if c != askEngine {
		return c == yes
	}
	o.skipTo(pos)
	return o.next == pos
}
