//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// manyRecords is more than any pipe holds.
var manyRecords = "<r>" + strings.Repeat("<a>some text to fill the pipe</a>", 200_000)

// convertIn prepares "xmlrows convert" in a new folder that holds a map and an earlier out.csv.
func convertIn(t *testing.T, args ...string) (*exec.Cmd, *strings.Builder) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "xmlrows", append([]string{"convert", "-m", "map.toml"}, args...)...)
	cmd.Dir = t.TempDir()
	for name, text := range map[string]string{"map.toml": "[loops.rows]\neach = '/r/a'\ncolumns.a = '.'", "out.csv": "earlier"} {
		must(t, os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o666))
	}
	stderr := &strings.Builder{}
	cmd.Stderr = stderr
	return cmd, stderr
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectEnd(t *testing.T, cmd *exec.Cmd, stderr *strings.Builder, status int, message string) {
	t.Helper()
	err := cmd.Wait()
	if cmd.ProcessState.ExitCode() != status || stderr.String() != message {
		t.Errorf("ended with %v and %q, want status %d and %q", err, stderr, status, message)
	}
	entries, _ := os.ReadDir(cmd.Dir)
	if earlier, _ := os.ReadFile(filepath.Join(cmd.Dir, "out.csv")); len(entries) != 2 || string(earlier) != "earlier" {
		t.Errorf("the folder holds %v, and out.csv %q", entries, earlier)
	}
}

func TestSignalWhileWaitingForInputLeavesNothing(t *testing.T) {
	for _, c := range []struct {
		signal          syscall.Signal
		output, message string
	}{
		{syscall.SIGINT, "out.csv", "xmlrows: interrupted\n"},
		{syscall.SIGHUP, "new/folder/", "xmlrows: hung up\n"},
		{syscall.SIGTERM, "new/folder/", "xmlrows: terminated\n"},
	} {
		t.Run(c.signal.String(), func(t *testing.T) {
			t.Parallel()
			if c.signal == syscall.SIGHUP && signal.Ignored(c.signal) {
				t.Skip("the tests run under nohup")
			}
			cmd, stderr := convertIn(t, "-o", c.output, "--rejects", "bad.jsonl")
			stdin, err := cmd.StdinPipe()
			must(t, err)
			must(t, cmd.Start())
			_, err = io.WriteString(stdin, manyRecords)
			must(t, err)
			must(t, cmd.Process.Signal(c.signal))
			expectEnd(t, cmd, stderr, 128+int(c.signal), c.message)
		})
	}
}

// startReading starts a conversion and reads the first line of its rows.
func startReading(t *testing.T, cmd *exec.Cmd) io.Closer {
	t.Helper()
	cmd.Stdin = strings.NewReader(manyRecords + "</r>")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	return stdout
}

func TestSignalWhileOutputIsStuck(t *testing.T) {
	t.Parallel()
	cmd, stderr := convertIn(t, "--stats", "stats.json")
	startReading(t, cmd)
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	expectEnd(t, cmd, stderr, 143, "xmlrows: terminated\n")
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	for _, output := range []string{"-", "/dev/stdout"} {
		cmd, stderr := convertIn(t, "-o", output)
		must(t, startReading(t, cmd).Close())
		expectEnd(t, cmd, stderr, statusDone, "")
	}
}

func TestClosedPipeForAReportFailsTheRun(t *testing.T) {
	cmd, stderr := convertIn(t, "-o", "out.csv", "--stats", "-")
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	cmd.Stdin, cmd.Stdout = strings.NewReader("<r><a/></r>"), writer
	must(t, cmd.Start())
	must(t, writer.Close())
	expectEnd(t, cmd, stderr, statusFailed, "xmlrows: write /dev/stdout: broken pipe\n")
}
