package atomicfile

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAccessListIsKept(t *testing.T) {
	const (
		attribute = "system.posix_acl_access"
		noID      = "\xff\xff\xff\xff"
		// user::rw- user:0:rw- group::--- mask::rw- other::---
		list = "\x02\x00\x00\x00" + "\x01\x00\x06\x00" + noID + "\x02\x00\x06\x00\x00\x00\x00\x00" +
			"\x04\x00\x00\x00" + noID + "\x10\x00\x06\x00" + noID + "\x20\x00\x00\x00" + noID
	)
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", nil, 0o600))
	if err := unix.Setxattr("out", attribute, []byte(list), 0); err != nil {
		t.Skip("this disk has no access lists:", err)
	}
	must(t, start(t, "out", "new").Commit())
	got := make([]byte, len(list))
	if _, err := unix.Getxattr("out", attribute, got); err != nil || string(got) != list {
		t.Errorf("list is %q: %v", got, err)
	}
}
