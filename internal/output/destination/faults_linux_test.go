package destination

import (
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// writeNoise writes 12 MB that do not compress to half, more than any format keeps in memory.
func writeNoise(d *Destination) error {
	random, noise := rand.NewChaCha8([32]byte{}), make([]byte, 10_000)
	for range 600 {
		_, _ = random.Read(noise)
		if err := writeRows(d.Table(0), hex.EncodeToString(noise), 1); err != nil {
			return err
		}
	}
	return nil
}

func inEmptyFolder(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("TMPDIR", folder)
	must(t, os.WriteFile("out", []byte("old"), 0o666))
}

func TestFullDiskLeavesTheEarlierFile(t *testing.T) {
	inEmptyFolder(t)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()
	for _, format := range formats {
		d := open(t, Options{Path: "out", Format: format}, "t")
		_ = writeNoise(d) // Commit must fail even if this error is overlooked.
		if err := d.Commit(); !errors.Is(err, syscall.EFBIG) {
			t.Errorf("%s: %v", format, err)
		}
	}
	wantTree(t, map[string]string{"out": "old"})
}

func TestKillLeavesNothing(t *testing.T) {
	const childVariable = "XMLROWS_TEST_KILL"
	if os.Getenv(childVariable) != "" {
		for _, format := range formats {
			must(t, writeNoise(open(t, Options{Path: "out", Format: format}, "t")))
		}
		must(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
	}
	self, err := os.Executable()
	must(t, err)
	inEmptyFolder(t)
	probe, err := os.OpenFile(".", os.O_WRONLY|unix.O_TMPFILE, 0o600)
	if err != nil {
		t.Skip("this disk has no nameless files")
	}
	must(t, probe.Close())
	child := exec.CommandContext(t.Context(), self, "-test.run=^TestKillLeavesNothing$")
	child.Env = append(os.Environ(), childVariable+"=1")
	if report, err := child.CombinedOutput(); err == nil || err.Error() != "signal: killed" {
		t.Fatalf("%v: %s", err, report)
	}
	wantTree(t, map[string]string{"out": "old"})
}
