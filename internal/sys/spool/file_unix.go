//go:build !windows

package spool

import (
	"errors"
	"os"
)

const folderVariable = "TMPDIR"

func createUnlinked() (*os.File, error) {
	file, err := os.CreateTemp("", "xmlrows-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
