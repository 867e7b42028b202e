package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// copyACL gives file the access list of the file at path, in place of any that
// it inherited from its folder.
func copyACL(file *os.File, path string) error {
	const (
		attribute = "system.posix_acl_access"
		maxBytes  = 64 << 10 // XATTR_SIZE_MAX
	)
	list := make([]byte, maxBytes)
	size, err := unix.Getxattr(path, attribute, list)
	switch {
	case err == nil:
		return unix.Fsetxattr(int(file.Fd()), attribute, list[:size], 0)
	case errors.Is(err, unix.ENODATA):
		err = unix.Fremovexattr(int(file.Fd()), attribute)
	}
	if errors.Is(err, unix.ENODATA) || errors.Is(err, unix.ENOTSUP) {
		return nil
	}
	return err
}
