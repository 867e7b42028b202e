package atomicfile

import (
	"errors"
	"io/fs"
	"os"
)

// Windows has no paths for descriptors.

func descriptorNumber(string) (int, bool) { return 0, false }

func duplicate(int) (*os.File, error) { return nil, errors.ErrUnsupported }

func checkWritable(_ string, earlier fs.FileInfo) error {
	if earlier.Mode()&0o200 == 0 {
		return fs.ErrPermission
	}
	return nil
}

// copyAccess leaves the file with the access list of its folder.
func copyAccess(*os.File, string, fs.FileInfo) {}

// SyncFolder does nothing: Windows cannot flush a folder.
func SyncFolder(string) error { return nil }
