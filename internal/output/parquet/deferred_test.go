package parquet

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/xmlrows/xmlrows/internal/output"
)

func TestADeferredTableIsTheSameFile(t *testing.T) {
	columns := []output.Column{{Name: "a"}, {Name: "b"}}
	var direct, deferred bytes.Buffer
	for _, table := range []output.Table{New(&direct, columns, 1), NewDeferred(&deferred, columns)} {
		encoder := table.NewEncoder()
		for i := range 5000 {
			if err := table.Write(encoder.AppendRow(nil, [][]byte{fmt.Append(nil, "row ", i), nil})); err != nil {
				t.Fatal(err)
			}
		}
		if err := table.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(direct.Bytes(), deferred.Bytes()) {
		t.Errorf("the files differ: %d and %d bytes", direct.Len(), deferred.Len())
	}
}
