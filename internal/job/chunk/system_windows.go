package chunk

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// shell turns delayed expansion on: !XMLROWS_FILE! then gives a name that is never parsed as a command.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /v:on /s /c "` + command + `"`}
	return cmd
}

// markInUse has nothing to do: Windows does not remove a file that is open.
func markInUse(*os.File) error { return nil }

func removeUnlessInUse(path string) (removed bool, err error) {
	if err = os.Remove(path); errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}
