// Package spool keeps data that must wait, in bounded memory, in temporary
// files that do not outlive the process.
package spool

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// File is a temporary file that the system deletes when it is closed or the
// process ends, however it ends.
type File struct {
	file *os.File
}

// TempFile creates a File in the system's temporary folder.
func TempFile() (*File, error) {
	file, err := createUnlinked()
	if err != nil {
		return nil, describe(err)
	}
	return &File{file}, nil
}

// Write appends p to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, describe(err)
}

// WriteAt implements io.WriterAt.
func (f *File) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.file.WriteAt(p, offset)
	return n, describe(err)
}

// ReadAt implements io.ReaderAt. It may be mixed with Write.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.file.ReadAt(p, offset)
	return n, describe(err)
}

// Close deletes the file.
func (f *File) Close() error {
	return describe(f.file.Close())
}

// describe names the folder, which the user can change, in place of a file
// that has no name.
func describe(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("temporary file in %s (set %s to use another folder): %w", os.TempDir(), folderVariable, pathErr.Err)
	}
	return err
}
