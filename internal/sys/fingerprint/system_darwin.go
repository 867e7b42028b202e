package fingerprint

import (
	"io/fs"
	"os"
	"syscall"
)

func inodeOf(info fs.FileInfo) inode {
	s, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return inode{}
	}
	return inode{s.Ctimespec.Nano(), labels{uint64(s.Nlink), uint32(s.Mode), s.Uid, s.Gid}}
}

// pathOf returns the name by which a file was opened, for as long as that leads to it.
func pathOf(file File) string {
	named, ok := file.(interface{ Name() string })
	if !ok {
		return ""
	}
	open, _ := file.Stat()
	if found, err := os.Stat(named.Name()); err != nil || !os.SameFile(open, found) {
		return ""
	}
	return named.Name()
}
