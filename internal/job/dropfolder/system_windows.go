package dropfolder

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

const errOtherDisk = windows.ERROR_NOT_SAME_DEVICE

// openUnlessWritten returns nil if a process has the file open for writing, and otherwise keeps writers out.
func openUnlessWritten(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, nil
	} else if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}
