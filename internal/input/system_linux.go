package input

import (
	"os"

	"golang.org/x/sys/unix"
)

// regularFileFlags change nothing for a regular file, but spare the four system
// calls with which package os sets and unsets O_NONBLOCK itself.
const regularFileFlags = unix.O_NONBLOCK

// pipeSize is the most that Linux grants any user by default.
const pipeSize = 1 << 20

// enlargePipe lets the writer run further ahead. Failure, as on anything but a pipe, costs only speed.
func enlargePipe(file *os.File) {
	if conn, err := file.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeSize) })
	}
}
