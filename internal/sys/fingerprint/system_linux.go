package fingerprint

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"
)

func inodeOf(info fs.FileInfo) inode {
	s, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return inode{}
	}
	links := uint64(s.Nlink) //nolint:unconvert // its type varies with the processor
	return inode{s.Ctim.Nano(), labels{links, s.Mode, s.Uid, s.Gid}}
}

// pathOf returns where an open file is, which a rename changes.
func pathOf(file File) (path string) {
	if system, ok := file.(syscall.Conn); ok {
		if conn, err := system.SyscallConn(); err == nil {
			_ = conn.Control(func(fd uintptr) { path, _ = os.Readlink("/proc/self/fd/" + strconv.Itoa(int(fd))) })
		}
	}
	return path
}
