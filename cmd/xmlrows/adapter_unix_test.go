//go:build unix

package main

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

func TestFileAdapterPageShowsRealOutput(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("the page's commands need jq")
	}
	page, err := os.ReadFile("../../docs/file-adapter.md")
	must(t, err)
	examples := regexp.MustCompile("(?s)```sh\n(.*?)```\n\n```\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", string(example[1]))
		cmd.Dir = t.TempDir()
		must(t, os.CopyFS(cmd.Dir, os.DirFS("../../examples/employers")))
		if printed, err := cmd.CombinedOutput(); err != nil || string(printed) != string(example[2]) {
			t.Errorf("%s\ngives %v and\n%s", example[1], err, printed)
		}
	}
}
