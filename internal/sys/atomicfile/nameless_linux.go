package atomicfile

import (
	"io/fs"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// openNameless creates a file in folder that vanishes with the process unless
// giveName is called. It returns nil where that cannot be done.
func openNameless(folder string, permissions fs.FileMode) *os.File {
	if _, err := os.Stat(descriptorFolder); err != nil {
		return nil
	}
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, permissions)
	if err != nil {
		return nil
	}
	return file
}

const descriptorFolder = "/proc/self/fd/"

func giveName(file *os.File, name string) error {
	source := descriptorFolder + strconv.Itoa(int(file.Fd()))
	return unix.Linkat(unix.AT_FDCWD, source, unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}
