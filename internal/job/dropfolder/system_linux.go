package dropfolder

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const errOtherDisk = unix.EXDEV

// openUnlessWritten returns nil if a process has the file open for writing. The
// system tells that to the file's owner and to whoever has CAP_LEASE.
func openUnlessWritten(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if errors.Is(err, unix.EWOULDBLOCK) { // a file server holds it for a client
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if isWritten(int(file.Fd())) {
		return nil, file.Close()
	}
	return file, nil
}

func isWritten(descriptor int) bool {
	// Network disks refuse a lease in the same words when the server has merely not granted one.
	var disk unix.Statfs_t
	if unix.Fstatfs(descriptor, &disk) != nil {
		return false
	}
	switch uint32(disk.Type) { //nolint:gosec // its type differs between processors
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC:
		return false
	}
	_, err := unix.FcntlInt(uintptr(descriptor), unix.F_SETLEASE, unix.F_RDLCK)
	if err == nil {
		_, _ = unix.FcntlInt(uintptr(descriptor), unix.F_SETLEASE, unix.F_UNLCK) // closing ends it too
	}
	return errors.Is(err, unix.EAGAIN)
}
