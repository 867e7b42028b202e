//go:build !linux

package atomicfile

import "errors"

func renameExclusive(string, string) error { return errors.ErrUnsupported }
