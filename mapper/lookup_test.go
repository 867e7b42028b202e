package mapper_test

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xmlrows/xmlrows/mapper"
)

func TestEmptyLookupFileIsWarnedOf(t *testing.T) {
	const text = `lookups.l = { file = "l.csv", key = "k", value = "v" }
loops.t = { each = "/r", columns.v = "lookup('l', .)" }`
	for _, content := range []string{"", "\uFEFF\r\n", "k;v\n;\n"} {
		m, err := mapper.LoadFS(fstest.MapFS{"m.toml": {Data: []byte(text)}, "l.csv": {Data: []byte(content)}}, "m.toml")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		options := mapper.Options{Warn: func(message string) { got = append(got, message) }}
		_, err = m.Convert(t.Context(), io.Discard, strings.NewReader("<r>1</r>"), mapper.Format{}, options)
		if err != nil || !slices.Contains(got, `lookup "l" finds nothing: its file l.csv is empty`) {
			t.Errorf("%q gives %v and the warnings %q", content, err, got)
		}
	}
}
