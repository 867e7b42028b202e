package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"xmlrows": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "../../testdata/script",
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
		RequireExplicitExec: true,
	})
}

// expectStatus is the script command "status N PROGRAM ARGS...".
func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func TestExamplesGiveTheirOutput(t *testing.T) {
	maps, _ := filepath.Glob("../../examples/*/*.toml")
	if len(maps) == 0 {
		t.Fatal("no examples found")
	}
	for _, path := range maps {
		stem := strings.TrimSuffix(path, ".toml")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			want, err := os.ReadFile(stem + ".csv")
			if err != nil {
				t.Fatal(err)
			}
			var stdout, stderr strings.Builder
			status := run(t.Context(), []string{"convert", "-m", path, stem + ".xml"}, nil, &stdout, &stderr)
			if status != statusDone || stderr.Len() > 0 {
				t.Errorf("status %d, standard error %q", status, &stderr)
			}
			if diff := cmp.Diff(string(want), stdout.String()); diff != "" {
				t.Errorf("rows differ (-want +got):\n%s", diff)
			}
		})
	}
}

func TestEveryOptionOfConvertIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, option := range regexp.MustCompile(`--[a-z-]+`).FindAllString(newConvertCommand().Flags().FlagUsages(), -1) {
		if !regexp.MustCompile("`" + option + "[ `]").Match(page) {
			t.Errorf("docs/command.md does not describe %s", option)
		}
	}
}
