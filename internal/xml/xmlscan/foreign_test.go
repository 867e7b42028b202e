package xmlscan

import (
	"strings"
	"testing"
)

func TestNameFormat(t *testing.T) {
	for head, want := range map[string]string{
		"Rar!\x1a\x07\x01\x00":             "RAR",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "old Excel",
		"\n{\n \"a\": 1}":                  "JSON",
		"<!-- a -->\n<HTML lang=en>":       "HTML",
		"[2026-01-02] started":             "",
		"<htmlish>":                        "",
	} {
		failed := illFormed("unchanged")
		got := nameFormat([]byte(head), failed)
		if !strings.Contains(got.Reason, want) || want == "" && got != failed {
			t.Errorf("%q gives %q", head, got.Reason)
		}
	}
}
