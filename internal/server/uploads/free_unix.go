//go:build !windows

package uploads

import "golang.org/x/sys/unix"

// free returns the bytes that this user may still write to the folder's disk.
func (f folder) free() (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(string(f), &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // the types differ by system
}
