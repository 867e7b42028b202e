//go:build linux || darwin

package simdtest

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// GuardedPage returns a page of repeated text between two that fault when read.
func GuardedPage(t *testing.T, text string) []byte {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(pages); err != nil {
			t.Error(err)
		}
	})
	page := pages[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	for i := range page {
		page[i] = text[i%len(text)]
	}
	return page
}
