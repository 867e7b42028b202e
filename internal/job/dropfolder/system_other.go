//go:build !linux && !windows

package dropfolder

import (
	"os"
	"syscall"
)

const errOtherDisk = syscall.EXDEV

// openUnlessWritten cannot tell here whether the file is being written; its age has to.
func openUnlessWritten(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
}
