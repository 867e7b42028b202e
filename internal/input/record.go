package input

import (
	"errors"
	"io"
	"iter"
	"os"
	"sync"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// recordedInMemory spares a look at a stream's start, and most streams, a temporary file.
const recordedInMemory = 4 << 20

// Record lets the file be read more than once, even if it is a pipe, by keeping
// what is read of it. Only the latest reading may go on. A regular file must be
// the same at every reading. Close frees what is kept.
func (f *File) Record() {
	switch {
	case f.recording != nil:
	case f.Path == stdinPath || f.Size < 0 || f.reader != nil:
		f.recording = &recording{}
	default:
		f.recording = &recording{regular: &history{}}
	}
}

// StopRecording makes the next reading the last, so that it keeps nothing more.
func (f *File) StopRecording() {
	if f.recording != nil {
		f.recording.lastIsNext = true
	}
}

// Close frees what Record has kept.
func (f *File) Close() {
	f.history().close()
	// A reading that was given up may wait for its pipe for ever, and holds the lock.
	if r := f.recording; r != nil && r.mu.TryLock() {
		defer r.mu.Unlock()
		r.latest = nil
		for _, c := range r.closers {
			_ = c.Close() // only we read them
		}
	}
}

type recording struct {
	lastIsNext bool
	regular    *history // set for a regular file, of which no bytes need keeping

	mu      sync.Mutex // a reading runs ahead on a goroutine, which may outlive it
	source  io.Reader
	stored  *io.SectionReader // the whole source, if that can be read at any offset
	head    []byte
	tail    *spool.File
	size    int64
	err     error // that ended the source
	latest  *playback
	closers []io.Closer
}

func (r *recording) documents(f File, o Options) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		name, path := f.Path, f.Path
		if f.reader != nil {
			path, o.Stdin = stdinPath, f.reader
		} else if path == stdinPath {
			name = stdinName
		}
		reader, err := r.rewind(path, o)
		if err != nil {
			yield(Document{Name: name, Size: -1}, named(name, err))
			return
		}
		Documents(name, reader, o)(yield)
	}
}

func (r *recording) rewind(path string, o Options) (io.Reader, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.source == nil {
		if err := r.open(path, o); err != nil {
			return nil, err
		}
	}
	r.latest = &playback{recording: r, keeps: !r.lastIsNext}
	switch {
	case r.stored != nil:
		return io.NewSectionReader(r.stored, 0, r.stored.Size()), nil
	case errors.Is(r.err, io.EOF):
		return io.NewSectionReader(r, 0, r.size), nil
	}
	return r.latest, nil
}

func (r *recording) open(path string, o Options) (err error) {
	source := o.stdin()
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		source, r.closers = file, append(r.closers, file)
	}
	if file, ok := source.(*os.File); ok {
		enlargePipe(file)
	}
	if r.stored, err = remainder(source); err == nil {
		r.source = source
	}
	return err
}

// ReadAt reads what has been kept. p must end within it.
func (r *recording) ReadAt(p []byte, offset int64) (int, error) {
	n := copy(p, r.head[min(offset, int64(len(r.head))):])
	if n == len(p) {
		return n, nil
	}
	more, err := r.tail.ReadAt(p[n:], offset+int64(n)-int64(len(r.head)))
	return n + more, err
}

func (r *recording) keep(data []byte) (err error) {
	if r.tail == nil && len(r.head)+len(data) <= recordedInMemory {
		r.head = append(r.head, data...)
		return nil
	}
	if r.tail == nil {
		if r.tail, err = spool.TempFile(); err != nil {
			return err
		}
		r.closers = append(r.closers, r.tail)
	}
	_, err = r.tail.Write(data)
	return err
}

// A playback reads what has been kept, and then the rest of the source.
type playback struct {
	recording *recording
	offset    int64
	keeps     bool
}

func (p *playback) Read(into []byte) (n int, err error) {
	r := p.recording
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.latest != p:
		return 0, errStopped
	case p.offset < r.size:
		n, err = r.ReadAt(into[:min(int64(len(into)), r.size-p.offset)], p.offset)
		p.offset += int64(n)
		return n, err
	case r.err != nil:
		return 0, r.err
	}
	if n, err = r.source.Read(into); p.keeps {
		if failure := r.keep(into[:n]); failure != nil {
			n, err = 0, failure
		}
		r.size, r.err = r.size+int64(n), err
	}
	p.offset += int64(n)
	return n, err
}
