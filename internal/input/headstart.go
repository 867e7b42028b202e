package input

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"os"
	"runtime"
	"sync"

	"github.com/xmlrows/xmlrows/internal/input/blockwise"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

const (
	// minHeadStart is the smallest file that takes much longer to unpack than a temporary file takes to make.
	minHeadStart = 256 << 10
	// maxHeadStarts is about where one disk sets the pace.
	maxHeadStarts = 8
	// headStartSpace is what the temporary files may hold together.
	headStartSpace = 2 << 30
)

// Sequence yields the documents of each file in turn, to be read once before the next file is asked for.
//
// Most compressed files can be unpacked by one core only. While such a file is
// read, spare cores unpack the starts of those that follow into temporary files.
func Sequence(files []File, o Options) iter.Seq[iter.Seq2[Document, error]] {
	return func(yield func(iter.Seq2[Document, error]) bool) {
		cores := cmp.Or(o.Cores, runtime.GOMAXPROCS(0))
		started := map[int]*headStart{}
		defer func() {
			for _, h := range started {
				h.close()
			}
		}()
		for i, file := range files {
			ahead := 0
			if i+1 < len(files) {
				ahead = min(file.filesAtOnce(cores)-1, maxHeadStarts, len(files)-1-i)
			}
			for j := i + 1; j <= i+ahead; j++ {
				if started[j] == nil && files[j].filesAtOnce(cores) > 1 {
					started[j] = startEarly(files[j], o, headStartSpace/int64(min(cores, maxHeadStarts+1)))
				}
			}
			if h := started[i]; h == nil {
				if !yield(file.Documents(o)) {
					return
				}
			} else if yield(h.documents) {
				h.close()
				delete(started, i)
			} else {
				return
			}
		}
	}
}

// filesAtOnce returns how many files like this one it takes to keep the cores busy.
func (f File) filesAtOnce(cores int) int {
	if cores == 1 || f.Size < minHeadStart || f.Path == stdinPath || f.reader != nil {
		return 1
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return 1 // reading reports the failure
	}
	defer file.Close() //nolint:errcheck // only read
	head := make([]byte, 16)
	_, _ = file.ReadAt(head, 0) // likewise
	switch kind := formatOf(func(n int) []byte { return head[:min(n, len(head))] }); {
	case kind == sevenZipFormat, kind == xzFormat && !blockwise.HasBlocks(head):
		return cores
	case kind == gzipFormat, kind == zipFormat, kind == zstdFormat:
		return max(cores/2, 1) // these unpack about as fast as another core parses
	}
	return 1
}

// A headStart unpacks some of a file's first document before the file's turn.
type headStart struct {
	turn     chan struct{} // closed when it has come
	takeTurn func()        // closes turn, and waits for the unpacking to pause

	next  func() (Document, error, bool)
	stop  func()
	first Document
	err   error
	found bool
	kept  *spool.File
}

func startEarly(f File, o Options, limit int64) *headStart {
	h := &headStart{turn: make(chan struct{})}
	if report := o.PassOver; report != nil {
		o.PassOver = func(name string) {
			<-h.turn // so that names come in the order of the files
			report(name)
		}
	}
	o.Cores = 1
	h.next, h.stop = iter.Pull2(f.Documents(o))
	var running sync.WaitGroup
	running.Go(func() {
		if h.first, h.err, h.found = h.next(); h.found && h.err == nil && h.first.Reread == nil {
			h.first.Reader = h.keep(h.first.Reader, limit)
		}
	})
	h.takeTurn = sync.OnceFunc(func() {
		close(h.turn)
		running.Wait()
	})
	return h
}

// keep copies text until the turn or the limit comes, or the disk is full. It returns all of text.
func (h *headStart) keep(text io.Reader, limit int64) io.Reader {
	var err error
	if h.kept, err = spool.TempFile(); err != nil {
		return text
	}
	rest, buffer := &stickyReader{reader: text}, make([]byte, chunkSize)
	var size int64
	var unwritten []byte
	for rest.err == nil && size < limit && unwritten == nil && !h.isDue() {
		n, _ := rest.Read(buffer) // rest repeats the error
		if _, err := h.kept.Write(buffer[:n]); err != nil {
			unwritten = buffer[:n]
		} else {
			size += int64(n)
		}
	}
	return io.MultiReader(io.NewSectionReader(h.kept, 0, size), bytes.NewReader(unwritten), rest)
}

func (h *headStart) isDue() bool {
	select {
	case <-h.turn:
		return true
	default:
		return false
	}
}

func (h *headStart) documents(yield func(Document, error) bool) {
	h.takeTurn()
	for d, err, found := h.first, h.err, h.found; found && yield(d, err); {
		d, err, found = h.next()
	}
}

func (h *headStart) close() {
	h.takeTurn()
	h.stop()
	if h.kept != nil {
		_ = h.kept.Close() // only we read it
	}
}
