//go:build !windows

package chunk

import (
	"context"
	"errors"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

func shell(ctx context.Context, command string) *exec.Cmd {
	return exec.CommandContext(ctx, "/bin/sh", "-c", command)
}

// markInUse takes a lock that lasts while any process has this opening of the file.
func markInUse(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

func removeUnlessInUse(path string) (removed bool, err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return false, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	if errors.Is(markInUse(file), unix.EWOULDBLOCK) {
		return false, nil
	}
	err = os.Remove(path)
	return err == nil, err
}
