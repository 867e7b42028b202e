package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"cloud.google.com/go/storage"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// input is a file being read. It remembers if the storage failed.
type input struct {
	system filesystem.Interface
	file   io.ReadCloser
	failed atomic.Pointer[error] // the mapper may read on another goroutine
}

func openInput(ctx context.Context, path string) (*input, error) {
	system, err := filesystem.New(ctx, path)
	if err != nil {
		return nil, err
	}
	file, err := system.OpenRead(ctx, forBeam(path))
	if err != nil {
		return nil, errors.Join(err, system.Close())
	}
	return &input{system: system, file: file}, nil
}

// reader can seek if the file can, which spares the mapper a temporary copy.
func (in *input) reader() io.Reader {
	if file, ok := in.file.(*os.File); ok {
		return seekableInput{in, file, file}
	}
	return in
}

func (in *input) Read(p []byte) (int, error) { return in.note(in.file.Read(p)) }

type seekableInput struct {
	*input
	io.Seeker
	stored io.ReaderAt
}

func (in seekableInput) ReadAt(p []byte, offset int64) (int, error) {
	return in.note(in.stored.ReadAt(p, offset))
}

func (in *input) note(n int, err error) (int, error) {
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a dropped connection
		in.failed.CompareAndSwap(nil, &err)
	}
	return n, err
}

func (in *input) failure() error {
	if err := in.failed.Load(); err != nil {
		return *err
	}
	return nil
}

func (in *input) close() { _, _ = in.file.Close(), in.system.Close() } // only read

// draft is a file that appears whole when it is committed, or not at all.
type draft interface {
	io.Writer
	Commit() error
	Abort() // does nothing after Commit
}

// output is a draft that is not started until it is needed.
type output struct {
	ctx   context.Context
	path  string
	draft draft
}

func newOutput(ctx context.Context, path string) *output { return &output{ctx: ctx, path: path} }

func (o *output) Write(p []byte) (int, error) {
	if err := o.start(); err != nil {
		return 0, err
	}
	return o.draft.Write(p)
}

func (o *output) start() (err error) {
	switch {
	case o.draft != nil:
	case isRemote(o.path):
		o.draft, err = startUpload(o.ctx, o.path)
	default:
		o.draft, err = startFile(o.path)
	}
	return err
}

// settle commits the output if it is wanted. If not, it removes any that an earlier run left.
func (o *output) settle(wanted bool) error {
	if !wanted {
		return remove(o.ctx, o.path)
	}
	if err := o.start(); err != nil {
		return err
	}
	return o.draft.Commit()
}

func (o *output) abort() {
	if o.draft != nil {
		o.draft.Abort()
	}
}

func remove(ctx context.Context, path string) error {
	system, err := filesystem.New(ctx, path)
	if err != nil {
		return err
	}
	err = errors.ErrUnsupported
	if remover, ok := system.(filesystem.Remover); ok {
		err = remover.Remove(ctx, forBeam(path))
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, storage.ErrObjectNotExist) {
		err = nil
	}
	return errors.Join(err, system.Close())
}

// startFile does without Beam's local file system, which writes in place.
func startFile(path string) (draft, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	file.Sync = true // the runner will not repeat an element that it was told is done
	return file, nil
}

// upload is a draft in an object store, where an object appears when its writer
// is closed, unless the writer's context has ended.
type upload struct {
	io.WriteCloser
	system filesystem.Interface
	cancel context.CancelFunc
	closed bool
}

func startUpload(ctx context.Context, path string) (draft, error) {
	system, err := filesystem.New(ctx, path)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	writer, err := system.OpenWrite(ctx, forBeam(path))
	if err != nil {
		cancel()
		return nil, errors.Join(err, system.Close())
	}
	return &upload{WriteCloser: writer, system: system, cancel: cancel}, nil
}

func (u *upload) Commit() error {
	u.closed = true
	return errors.Join(u.Close(), u.system.Close())
}

func (u *upload) Abort() {
	if u.cancel(); !u.closed {
		_, _ = u.Close(), u.system.Close() // they report the cancellation
	}
}
