//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (y yard) xmlrows(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(y.Context(), "xmlrows", args...)
	cmd.Dir = y.folder
	return cmd
}

func (y yard) succeed(args ...string) string {
	y.Helper()
	printed, err := y.xmlrows(args...).CombinedOutput()
	if err != nil {
		y.Fatalf("%v: %v\n%s", args, err, printed)
	}
	return string(printed)
}

// killWhen runs xmlrows until the moment has come.
func (y yard) killWhen(moment func() bool, args ...string) {
	cmd := y.xmlrows(args...)
	must(y.T, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if moment() {
			_ = cmd.Process.Kill() // Wait tells
			break
		}
	}
	if err := <-ended; cmd.ProcessState.ExitCode() > 0 {
		y.Fatalf("it failed by itself: %v", err)
	}
}

func (y yard) matches(pattern string) []string {
	names, err := filepath.Glob(y.path(pattern))
	must(y.T, err)
	return names
}

func TestKilledSplitNeverPassesForWhole(t *testing.T) {
	const parts, first = 500, "/a-0001-of-0500.xml"
	for name, c := range map[string]struct{ folder, killAt string }{
		"new, while writing":   {"new", ".xmlrows-*/1"},
		"new, while naming":    {"new", ".xmlrows-*/whole" + first},
		"new, at the end":      {"new", "new" + first},
		"empty, while writing": {"empty", "empty/.xmlrows-*/1"},
		"empty, while naming":  {"empty", "empty" + first},
		"current, with others": {".", "." + first},
	} {
		t.Run(name, func(t *testing.T) {
			y := newYard(t)
			must(t, os.Mkdir(y.path("empty"), 0o777))
			want := strings.Join(y.upload("in/a.xml", "a", parts, ""), "\n") + "\n"
			split := []string{"split", "--each", "/r/g/i", "--size", "1", "-o", c.folder, "in/a.xml"}
			y.killWhen(func() bool { return y.matches(c.killAt) != nil }, split...)

			left := len(y.matches(c.folder + "/a-*-of-0500.xml"))
			t.Logf("the kill left %d parts", left)
			if c.folder == "new" && left != 0 && left != parts {
				t.Errorf("a new folder has %d parts", left)
			}
			pattern := c.folder + "/*.xml"
			for _, inputs := range [][]string{{c.folder}, {pattern}, y.matches(pattern)} {
				if left == 0 || left == parts {
					break
				}
				printed, _ := y.command(append([]string{"convert", "--rejects", "bad"}, inputs...)).CombinedOutput()
				if !strings.HasPrefix(string(printed), "xmlrows: ") || !strings.Contains(string(printed), "parts are missing") {
					t.Errorf("with %d parts, convert gives %.200s", left, printed)
				}
			}
			if left < parts || y.matches(".xmlrows-*") != nil || y.matches("*/.xmlrows-*") != nil {
				y.succeed(split...)
			}
			if got := y.succeed("convert", "-m", "map.toml", "--no-header", pattern); got != want {
				t.Errorf("after the rerun, convert gives %.200s", got)
			}
			y.expectNoLitter("empty", "new")
			if litter := y.matches(".xmlrows-*"); litter != nil {
				t.Errorf("left behind: %v", litter)
			}
		})
	}
}

func TestKilledConvertLeavesNoMixture(t *testing.T) {
	const tables = 150
	for _, moment := range []string{"setting aside", "naming"} {
		t.Run(moment, func(t *testing.T) {
			y := newYard(t)
			var loops strings.Builder
			for i := range tables {
				fmt.Fprintf(&loops, "[loops.t%d]\neach = '/r'\ncolumns.v = '.'\n", i)
			}
			y.write("map.toml", loops.String())
			convert := []string{"convert", "-m", "map.toml", "--no-header", "-o", "out/", "--rejects", "bad", "a.xml"}
			y.write("a.xml", "<r>old</r>")
			y.succeed(convert...)
			last := y.path(fmt.Sprintf("out/t%d.csv", tables-1))
			must(t, os.Chmod(last, 0o600))
			y.write("bad", "old\n")
			y.write("a.xml", "<r>new</r>")

			y.killWhen(func() bool {
				_, err := os.Stat(last)
				return moment == "setting aside" && err != nil || slices.Contains(y.contents("out/t0.csv"), "new\n")
			}, convert...)
			left, rejects := y.contents("out/*"), y.contents("bad")
			t.Logf("the kill left %d tables", len(left))
			if left = slices.Compact(left); len(left) > 1 {
				t.Errorf("the tables are a mixture of %q", left)
			} else if len(left) == 1 && (len(rejects) == 0 || (rejects[0] == "old\n") != (left[0] == "old\n")) {
				t.Errorf("tables of %q stand beside the rejects %q", left, rejects)
			}

			y.succeed(convert...)
			if got := y.contents("out/*"); !slices.Equal(got, slices.Repeat([]string{"new\n"}, tables)) {
				t.Errorf("the rerun left %q", got)
			}
			if info, err := os.Stat(last); err != nil || info.Mode().Perm() != 0o600 {
				t.Errorf("a private table has lost its permissions: %v, %v", info, err)
			}
			if litter := y.matches("out/.*.old"); litter != nil {
				t.Errorf("left behind: %v", litter)
			}
		})
	}
}
