package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the output of console blocks that no longer match")

// A fence marked "console test" is run, and one marked "LANGUAGE file=NAME" is
// saved for those that follow. Each page gets a folder with copies of examples/ and maps/.
var markedFence = regexp.MustCompile("(?ms)^```(?:console test|\\w+ file=(\\S+))\n(.*?)^```$")

func TestDocsShowWhatCommandsPrint(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands in the docs are for a POSIX shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	if len(pages) == 0 {
		t.Fatal("no pages found")
	}
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) { runPage(t, page) })
	}
}

func runPage(t *testing.T, page string) {
	written, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(written), "\r\n", "\n")
	if !strings.Contains(text, "```console test") {
		return
	}
	shell := newDocShell(t)
	updated := markedFence.ReplaceAllStringFunc(text, func(fence string) string {
		match := markedFence.FindStringSubmatch(fence)
		if name := match[1]; name != "" {
			if err := os.WriteFile(filepath.Join(shell.folder, name), []byte(match[2]), 0o666); err != nil {
				t.Fatal(err)
			}
			return fence
		}
		steps := strings.Split("\n"+match[2], "\n$ ")
		if steps[0] != "" {
			t.Fatalf("this block does not start with a command:\n%s", fence)
		}
		block := "```console test\n"
		for i, step := range steps[1:] {
			if i < len(steps)-2 {
				step += "\n"
			}
			block += "$ " + shell.check(t, step)
		}
		return block + "```"
	})
	if *updateDocs && updated != text {
		if err := os.WriteFile(page, []byte(updated), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

type docShell struct {
	folder string
	env    []string
	status int // of the last command, for "echo $?"
}

func newDocShell(t *testing.T) *docShell {
	home := t.TempDir() // so that nobody's own maps take part
	s := &docShell{folder: t.TempDir(), env: append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home, "XMLROWS_MAPS=", "LC_ALL=C")}
	for _, name := range []string{"examples", "maps"} {
		if err := os.CopyFS(filepath.Join(s.folder, name), os.DirFS("../../"+name)); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// check runs a command, compares both its streams with the lines after it, and returns the step as it should read.
func (s *docShell) check(t *testing.T, step string) string {
	command := regexp.MustCompile(`^(?:.*\\\n)*.*\n`).FindString(step)
	want := step[len(command):]
	cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", s.status, command))
	cmd.Dir, cmd.Env = s.folder, s.env
	got, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	s.status = cmd.ProcessState.ExitCode()
	if outputPattern(want).Match(got) {
		return step
	}
	if !*updateDocs {
		t.Errorf("$ %sthe page shows:\n%sbut it prints:\n%s", command, want, got)
	}
	return command + string(got)
}

var shownSeconds = regexp.MustCompile(`in \d+\\\.\d+ s\b`) // once quoted

// outputPattern lets a line of three dots stand for any lines, and a time for any other.
func outputPattern(shown string) *regexp.Regexp {
	pattern := "^"
	for line := range strings.Lines(shown) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += shownSeconds.ReplaceAllLiteralString(regexp.QuoteMeta(line), `in [\d.]+ s`)
		}
	}
	return regexp.MustCompile(pattern + "$")
}
