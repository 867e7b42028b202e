package engine

import (
	"bytes"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// endlessRecords gives records until a helper reads it, and then panics.
type endlessRecords struct{ read int }

func (e *endlessRecords) Read(p []byte) (int, error) {
	if bytes.Contains(debug.Stack(), []byte(".help(")) {
		panic("boom")
	}
	runtime.Gosched()
	const record = "<a>1</a>"
	for i := range p {
		p[i] = record[(e.read+i)%len(record)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestPanicOnHelperFailsTheRun(t *testing.T) {
	plan, faults := Compile(specOf(tableOf("/r/a", ".")))
	if faults != nil {
		t.Fatal(faults)
	}
	in := Input{Reader: io.MultiReader(strings.NewReader("<r>"), &endlessRecords{}), Reread: strings.NewReader("")}
	if err := transcribe(plan.NewRunner(Options{Jobs: 4, BlockSize: 256}), in).err; !fault.IsPanic(err) {
		t.Errorf("got %v", err)
	}
}
