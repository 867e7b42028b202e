//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/mapper/database"
)

var kills = flag.Int("kills", 6, "how often each test of recovery kills xmlrows")

// A yard is a folder with a map, in which xmlrows is started and killed.
type yard struct {
	*testing.T
	folder string
	random *rand.Rand
}

func newYard(t *testing.T) yard {
	t.Parallel()
	y := yard{t, t.TempDir(), rand.New(rand.NewPCG(7, uint64(len(t.Name()))))}
	y.write("map.toml", "[loops.t]\neach = '/r/g/i'\ncolumns.file = '../name'\ncolumns.n = { value = '.', type = 'integer' }")
	must(t, os.Mkdir(y.path("in"), 0o777))
	return y
}

func (y yard) path(name string) string { return filepath.Join(y.folder, name) }
func (y yard) write(name, text string) { must(y.T, os.WriteFile(y.path(name), []byte(text), 0o666)) }

// upload writes a document whose parent value comes late, and returns its rows.
func (y yard) upload(name, label string, count int, extra string) (rows []string) {
	var xml strings.Builder
	for i := range count {
		fmt.Fprintf(&xml, "<i>%d</i>\n", i)
		rows = append(rows, fmt.Sprint(label, ",", i))
	}
	y.write("upload", fmt.Sprintf("<r><g>%s%s<name>%s</name></g></r>", &xml, extra, label))
	must(y.T, os.Rename(y.path("upload"), y.path(name)))
	return rows
}

// contents returns the texts of the files that match, sorted.
func (y yard) contents(pattern string) (texts []string) {
	names, _ := fs.Glob(os.DirFS(y.folder), pattern)
	for _, name := range names {
		if data, err := os.ReadFile(y.path(name)); err == nil && filepath.Base(name)[0] != '.' {
			texts = append(texts, string(data))
		}
	}
	slices.Sort(texts)
	return texts
}

func (y yard) command(args []string) *exec.Cmd {
	args = append(slices.Clip(args), "-m", "map.toml")
	if !slices.ContainsFunc(args, database.IsTarget) {
		args = append(args, "--no-header")
	}
	cmd := exec.CommandContext(y.Context(), "xmlrows", args...)
	cmd.Dir, cmd.SysProcAttr = y.folder, &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// start returns once the process has printed a line, and so is at work.
func (y yard) start(args []string) *exec.Cmd {
	cmd := y.command(args)
	reader, writer, err := os.Pipe()
	must(y.T, err)
	cmd.Stdout, cmd.Stderr = writer, writer
	must(y.T, cmd.Start())
	must(y.T, writer.Close())
	must(y.T, reader.SetReadDeadline(time.Now().Add(time.Minute)))
	_, err = bufio.NewReader(reader).ReadString('\n')
	must(y.T, err)
	go func() {
		_, _ = io.Copy(io.Discard, reader)
		_ = reader.Close()
	}()
	return cmd
}

// kill strikes at a random moment, and every other time at the command too.
// It reports whether the process was still at work.
func (y yard) kill(args []string) bool {
	cmd := y.start(args)
	time.Sleep(time.Duration(y.random.Int64N(int64(25 * time.Millisecond))))
	_ = syscall.Kill(cmd.Process.Pid*(1-2*y.random.IntN(2)), syscall.SIGKILL) // Wait tells
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() > 0 {
		y.Fatalf("it failed by itself: %v", err)
	}
	return !cmd.ProcessState.Success()
}

func (y yard) finish(args []string) {
	cmd := y.command(args)
	printed, err := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != statusDone && status != statusRejects {
		y.Fatalf("%v\n%s", err, printed)
	}
}

func (y yard) expectNoLitter(folders ...string) {
	for _, folder := range folders {
		if litter, _ := fs.Glob(os.DirFS(y.folder), folder+"/.*"); litter != nil {
			y.Errorf("left behind: %v", litter)
		}
	}
}

// logChunk appends a chunk, with its id, to the file "log" as one line.
const logChunk = `rows=$(cat) && echo $XMLROWS_CHUNK_ID $rows >> log && echo taken`

// delivered returns the rows of the log, without each chunk that repeats the one
// before it in the same file. There may be one of those for each kill.
func (y yard) delivered() (rows []string) {
	repeats, last := 0, map[string]string{}
	for line := range strings.Lines(y.contents("log")[0]) {
		chunk := strings.Fields(line)[1:]
		if file, _, _ := strings.Cut(chunk[0], ","); last[file] == line {
			repeats++
		} else {
			last[file], rows = line, append(rows, chunk...)
		}
	}
	if y.Logf("%d kills, %d chunks repeated", *kills, repeats); repeats > *kills {
		y.Error("that is more than one for each")
	}
	return rows
}

func TestKilledFeedLosesNoRow(t *testing.T) {
	y := newYard(t)
	const size, chunksPerKill = 3, 12 // usually more than is done before one
	want := y.upload("a.xml", "a", size*chunksPerKill**kills, "")
	args := []string{"chunk", "a.xml", "--size", fmt.Sprint(size), "--exec", logChunk, "--state", "state"}
	for i := range *kills {
		if !y.kill(args) || strings.Contains(strings.Join(y.contents("state"), ""), `"done":true`) {
			t.Logf("it finished before kill %d", i+1)
			break
		}
	}
	y.finish(args)
	if diff := cmp.Diff(want, y.delivered()); diff != "" {
		t.Error(diff)
	}
}

func TestKilledWatcherLosesNoFile(t *testing.T) {
	otherDisk, err := os.MkdirTemp("/dev/shm", "xmlrows-test-")
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(otherDisk) })
	}
	for name, args := range map[string][]string{
		"archive":    {"-o", "out", "--archive", "done", "--jobs", "2"},
		"other disk": {"-o", "out", "--archive", "done"},
		"delete":     {"-o", "out", "--delete"},
		"exec":       {"--size", "4", "--exec", logChunk, "--archive", "done"},
	} {
		t.Run(name, func(t *testing.T) {
			y := newYard(t)
			if name == "other disk" && os.Symlink(otherDisk, y.path("done")) != nil {
				t.Skip("there is no /dev/shm")
			}
			y.killWatchers(append([]string{"watch", "in", "--min-age", "0", "--poll", "5ms", "--failed", "failed", "--rejects", "rejects"}, args...))
		})
	}
}

func (y yard) killWatchers(args []string) {
	feeds, deletes := slices.Contains(args, "--exec"), slices.Contains(args, "--delete")
	var rows, outputs, good, broken []string
	withRejects := 0
	for range *kills {
		for slot := range 12 { // the names come round again, so nothing may be overwritten
			name, label := fmt.Sprintf("in/%d.xml", slot), fmt.Sprint("f", len(good)+len(broken))
			if y.contents(name) != nil || y.contents("in/.*/taken") != nil {
				continue
			}
			if slot == 5 {
				y.write(name, "<r>"+label)
				broken = append(broken, "<r>"+label)
				continue
			}
			extra := ""
			if slot%4 == 0 {
				extra, withRejects = "<i>bad</i>", withRejects+1
			}
			added := y.upload(name, label, 10, extra)
			rows, outputs, good = append(rows, added...), append(outputs, strings.Join(added, "\n")+"\n"), append(good, y.contents(name)...)
		}
		y.kill(args)
		if !feeds && len(y.contents("done/*")) > len(y.contents("out/*")) {
			y.Fatal("a file was archived before its output was there")
		}
	}
	y.finish(append(args, "--once"))

	expect := func(what string, want, got []string) {
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			y.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
	if feeds {
		expect("rows", rows, y.delivered())
	} else {
		expect("outputs", outputs, y.contents("out/*"))
	}
	if !deletes {
		expect("archive", good, y.contents("done/*"))
	}
	expect("failed files", broken, y.contents("failed/*.xml"))
	expect("watched folder", nil, y.contents("in/*"))
	if reasons, rejects := len(y.contents("failed/*.error.txt")), len(y.contents("rejects/*")); reasons != len(broken) || rejects != withRejects {
		y.Errorf("%d reasons and %d files of rejects, want %d and %d", reasons, rejects, len(broken), withRejects)
	}
	y.expectNoLitter("in", "out", "done", "failed", "rejects")
	y.Logf("%d kills, %d files", *kills, len(good)+len(broken))
}

func TestWatchersShareAFolder(t *testing.T) {
	y := newYard(t)
	const files, watchers = 40, 3
	for i := range files {
		y.upload(fmt.Sprintf("in/%d.xml", i), fmt.Sprint("f", i), 3, "")
	}
	logs := make(chan string)
	for range watchers {
		go func() {
			printed, _ := y.command([]string{"watch", "in", "-o", "out", "--archive", "done", "--min-age", "0", "--once"}).CombinedOutput()
			logs <- string(printed)
		}()
	}
	done := 0
	for range watchers {
		for line := range strings.Lines(<-logs) {
			var entry struct {
				Status string
				Rows   int
			}
			if done++; json.Unmarshal([]byte(line), &entry) != nil || entry.Status != "done" || entry.Rows != 3 {
				t.Errorf("logged %s", line)
			}
		}
	}
	if outputs := len(y.contents("out/*")); done != files || outputs != files {
		t.Errorf("%d lines and %d outputs for %d files", done, outputs, files)
	}
	y.expectNoLitter("in", "out")
}

// waitingCommand takes its chunk only once the file "go" exists.
const waitingCommand = "echo waiting; until [ -e go ]; do sleep 0.02; done; " + logChunk

func TestStoppedWatcherFinishesItsChunkAndGoesOnLater(t *testing.T) {
	y := newYard(t)
	want := y.upload("in/a.xml", "a", 400, "")
	args := []string{"watch", "in", "--exec", waitingCommand, "--delete", "--min-age", "0"}
	cmd := y.start(append(args, "--size", "2"))
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	y.write("go", "")
	if err := cmd.Wait(); err != nil || y.contents("in/*") == nil {
		t.Fatalf("ended with %v, and left %d files", err, len(y.contents("in/*")))
	}
	y.finish(append(args, "--once", "--size", "200"))
	if got := y.delivered(); !cmp.Equal(want, got) || strings.Count(y.contents("log")[0], "a,0 ") != 1 {
		t.Errorf("delivered %v", got)
	}
}

func TestOneStateFileServesOneRun(t *testing.T) {
	y := newYard(t)
	want := y.upload("a.xml", "a", 4, "")
	args := []string{"chunk", "a.xml", "--size", "2", "--state", "state", "--exec"}
	first := y.start(append(args, waitingCommand))
	if printed, err := y.command(append(args, logChunk)).CombinedOutput(); err == nil || !strings.Contains(string(printed), "state is in use by another run") {
		t.Errorf("a second run gives %v, %s", err, printed)
	}

	// The command outlives the first run. The next one says that it waits for it.
	must(t, first.Process.Kill())
	_ = first.Wait()
	next := y.start(append(args, logChunk))
	if y.contents("log") != nil {
		t.Error("two commands ran at once")
	}
	y.write("go", "")
	must(t, next.Wait())
	if got := y.delivered(); !cmp.Equal(want, got) {
		t.Errorf("delivered %v", got)
	}
}
