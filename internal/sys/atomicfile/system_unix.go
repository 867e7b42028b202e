//go:build !windows

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// descriptorNumber reports whether path, whose folder holds no links, names one
// of this process's descriptors.
func descriptorNumber(path string) (int, bool) {
	folder, name := filepath.Split(path)
	number, err := strconv.Atoi(name)
	return number, err == nil && (folder == "/dev/fd/" || folder == "/proc/"+strconv.Itoa(os.Getpid())+"/fd/")
}

// duplicate shares the descriptor's position and append mode, which opening
// its path again would lose.
func duplicate(descriptor int) (*os.File, error) {
	duplicated, err := unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicated), ""), nil
}

func checkWritable(path string, _ fs.FileInfo) error {
	if err := unix.Access(path, unix.W_OK); errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

// copyAccess copies what this user and this disk allow: only root may give a
// file away, and some disks have neither owners nor permissions.
func copyAccess(file *os.File, path string, earlier fs.FileInfo) {
	owner := earlier.Sys().(*syscall.Stat_t)
	permissions := earlier.Mode().Perm()
	if file.Chown(-1, int(owner.Gid)) != nil || copyACL(file, path) != nil {
		// The group's rights would go to other people: give it only everyone's.
		permissions &= 0o707 | permissions&0o007<<3
	}
	_ = file.Chmod(permissions)
	_ = file.Chown(int(owner.Uid), -1)
}

// SyncFolder waits until the names in a folder are on the disk.
func SyncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
