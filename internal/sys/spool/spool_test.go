package spool

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBufferReturnsRecordsInOrder(t *testing.T) {
	folder := t.TempDir()
	t.Setenv(folderVariable, folder)
	random := rand.New(rand.NewPCG(1, 2))
	var buffer Buffer
	for _, longest := range []int{1, 300, memoryLimit / 4, 2 * memoryLimit, 10} {
		var want [][]byte
		for i := range 20 {
			want = append(want, bytes.Repeat([]byte{byte(i)}, random.IntN(longest)))
			if err := buffer.Add(i-5, want[i]); err != nil {
				t.Fatal(err)
			}
		}
		if len(buffer.memory) > memoryLimit {
			t.Errorf("%d bytes in memory", len(buffer.memory))
		}
		seen := 0
		err := buffer.Drain(func(tag int, record []byte) error {
			if tag != seen-5 || !bytes.Equal(record, want[seen]) {
				t.Errorf("record %d has tag %d and %d bytes, want %d bytes", seen, tag, len(record), len(want[seen]))
			}
			seen++
			return nil
		})
		if err != nil || seen != len(want) {
			t.Fatalf("drained %d records, %v", seen, err)
		}
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestFailedDrainEmptiesTheBuffer(t *testing.T) {
	var buffer Buffer
	if err := errors.Join(buffer.Add(0, make([]byte, memoryLimit)), buffer.Add(1, nil)); err != nil {
		t.Fatal(err)
	}
	stop, calls := errors.New("stop"), 0
	fail := func(int, []byte) error { calls++; return stop }
	if first, second := buffer.Drain(fail), buffer.Drain(fail); !errors.Is(first, stop) || second != nil || calls != 1 {
		t.Errorf("got %v, then %v, after %d calls", first, second, calls)
	}
}

func TestErrorNamesTheFolder(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "absent")
	t.Setenv(folderVariable, folder)
	_, err := TempFile()
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), folder+" (set "+folderVariable) {
		t.Errorf("got %v", err)
	}
}

func TestFailedAddFailsTheDrain(t *testing.T) {
	t.Setenv(folderVariable, filepath.Join(t.TempDir(), "absent"))
	var buffer Buffer
	failed, later := buffer.Add(0, make([]byte, memoryLimit)), buffer.Add(0, nil)
	drained := buffer.Drain(func(int, []byte) error { return nil })
	for _, err := range []error{failed, later, drained} {
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v", err)
		}
	}
}
