//go:build linux || darwin

package jsonl

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/simd/simdtest"
)

var mixed = New(nil, []output.Column{
	{Name: "a"}, {Name: strings.Repeat("long", 20)}, {Name: "n", Type: xsd.Integer}, {Name: "z"},
}).NewEncoder().(encoder)

// checkRow compares a row with what field.append writes, in a buffer with the given spare capacity.
func checkRow(t *testing.T, cell []byte, spare int) {
	t.Helper()
	cells, want := [][]byte{cell, nil, []byte("+1"), cell}, []byte("{")
	for i := range cells {
		want = mixed[i].append(want, cells[i])
	}
	buffer := bytes.Repeat([]byte("#"), spare+2*vectorSize)
	if got := mixed.AppendRow(buffer[:0:spare], cells); string(got) != string(want)+"}\n" {
		t.Fatalf("got %s, want %s}", got, want)
	}
	if slices.ContainsFunc(buffer[spare:], func(c byte) bool { return c != '#' }) {
		t.Fatalf("%q is written past %d spare bytes", cell, spare)
	}
}

func TestKernelWithEveryByteAtEveryPlace(t *testing.T) {
	for c := range 256 {
		for at := range 2*vectorSize + 2 {
			text := bytes.Repeat([]byte("x"), 3*vectorSize)
			text[at] = byte(c)
			for _, size := range []int{at, at + 1, len(text)} {
				checkRow(t, text[:size], 512)
			}
		}
	}
}

func TestKernelStaysInsideItsMemory(t *testing.T) {
	page := simdtest.GuardedPage(t, "x")
	for size := range 2*vectorSize + 2 {
		for gap := range vectorSize + 2 {
			checkRow(t, page[len(page)-gap-size:len(page)-gap], 512)
		}
		for spare := range 300 {
			checkRow(t, page[:size], spare)
		}
	}
}

// Stopping is always allowed, so only this shows that the kernel does the work.
func TestKernelTakesOrdinaryText(t *testing.T) {
	cells := [][]byte{simdtest.GuardedPage(t, "é ")[:99], nil}
	if _, done := copyStrings(make([]byte, 0, 512), mixed, cells); hasKernel && done != len(cells) {
		t.Errorf("it stopped after %d cells", done)
	}
}
