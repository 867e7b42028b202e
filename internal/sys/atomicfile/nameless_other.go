//go:build !linux

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
)

// Only Linux can name a file after writing it.

func openNameless(string, fs.FileMode) *os.File { return nil }

func giveName(*os.File, string) error { return errors.ErrUnsupported }
