package input

import (
	"io"
	"io/fs"
)

// Stream returns a File that stands for what is left of a reader. Its Size is known if the reader tells it.
func Stream(name string, r io.Reader) File {
	f := File{Path: name, Size: -1, reader: r}
	switch r := r.(type) {
	case interface{ Stat() (fs.FileInfo, error) }:
		info, _ := r.Stat() // reading reports the failure
		sized := newFile(name, info)
		f.Size, f.Info = sized.Size, sized.Info
	case interface{ Len() int }:
		f.Size = int64(r.Len())
	case interface{ Size() int64 }:
		f.Size = r.Size()
	}
	return f
}
