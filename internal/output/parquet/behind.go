package parquet

import (
	"slices"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// behindBytes of rows are gathered while as many are encoded. The open tables share it.
// One block's rows are too few to repay waking other cores.
const behindBytes = 512 << 10

// writeBehind encodes rows on other goroutines while its caller brings more. Only the caller's
// goroutine writes to the file, and an error comes from a later call.
type writeBehind struct {
	file     *fileWriter
	size     int
	gathered []byte

	encoding sync.WaitGroup // owns the file and these while it runs
	handed   []byte
	rest     []byte // of handed, past the end of a row group
	err      error
}

func (w *writeBehind) write(rows []byte) error {
	if len(w.gathered)+len(rows) > w.size {
		if err := w.handOver(); err != nil {
			return err
		}
	}
	if len(rows) <= w.size {
		// All the room is taken at once, since pages that are never written cost no memory.
		w.gathered = append(slices.Grow(w.gathered, w.size-len(w.gathered)), rows...)
		return nil
	}
	if err := w.wait(); err != nil {
		return err
	}
	return w.file.write(rows) // a copy could be of any size
}

func (w *writeBehind) handOver() error {
	if err := w.wait(); err != nil || len(w.gathered) == 0 {
		return err
	}
	w.handed, w.gathered = w.gathered, w.handed[:0]
	w.encoding.Go(func() {
		w.err = fault.Catch(func() (err error) {
			w.rest, err = w.file.fillGroup(w.handed)
			return err
		})
	})
	return nil
}

// wait returns once the file has all the rows that were handed over.
func (w *writeBehind) wait() error {
	w.encoding.Wait()
	if w.err == nil {
		w.err, w.rest = w.file.write(w.rest), nil
	}
	return w.err
}

func (w *writeBehind) close() error {
	if err := w.wait(); err != nil {
		return err
	}
	if err := w.file.write(w.gathered); err != nil {
		return err
	}
	return w.file.close()
}

func (w *writeBehind) discard() error {
	w.encoding.Wait()
	return w.file.pages.clear()
}
