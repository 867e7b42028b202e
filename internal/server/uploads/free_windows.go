package uploads

import "golang.org/x/sys/windows"

// free returns the bytes that this user may still write to the folder's disk.
func (f folder) free() (int64, error) {
	path, err := windows.UTF16PtrFromString(string(f))
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(path, &free, nil, nil)
	return int64(free), err
}
