package atomicfile

import "path/filepath"

// Resolve returns the absolute path, free of links as far as it exists, of a
// file that may be yet to be made.
func Resolve(path string) string {
	path, _ = filepath.Abs(path) // without a working folder, nothing can be created either
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(Resolve(folder), filepath.Base(path))
	}
	return path
}
