//go:build !linux

package input

import "os"

const regularFileFlags = 0

func enlargePipe(*os.File) {}
