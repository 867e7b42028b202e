//go:build !linux && !windows

package atomicfile

import "os"

// copyACL leaves the file with the access list of its folder.
func copyACL(*os.File, string) error { return nil }
