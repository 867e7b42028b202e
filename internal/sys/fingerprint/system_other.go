//go:build !linux && !darwin

package fingerprint

import "io/fs"

func inodeOf(fs.FileInfo) inode { return inode{} }

func pathOf(File) string { return "" }
