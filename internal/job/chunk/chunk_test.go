package chunk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

const (
	numbersMap = "[loops.n]\neach = '/r/n'\ncolumns.n = { value = '.', type = 'integer' }\n"
	numbers    = "<r><n>1</n><n>2</n><n>3</n><n>4</n><n>5</n></r>"
)

func numbersReader(t *testing.T, size int64) *Reader {
	t.Helper()
	config := sourceFor(t, numbersMap, "")
	config.Size = size
	return NewReader(config)
}

func TestEachCursorGoesOnWithTheNextRow(t *testing.T) {
	file := fileWith(t, numbers)
	for size := range int64(6) {
		all, cursors, err := readAll(t, numbersReader(t, size+1), file, "")
		if err != nil || !slices.Equal(all, []string{"1", "2", "3", "4", "5"}) {
			t.Fatalf("size %d: got %v, %v", size+1, all, err)
		}
		for i, token := range cursors {
			rest, _, err := readAll(t, numbersReader(t, 2), file, token)
			if want := all[min((i+1)*int(size+1), len(all)):]; err != nil || !slices.Equal(rest, want) {
				t.Errorf("size %d, cursor %d: got %v, %v", size+1, i, rest, err)
			}
		}
	}
}

func TestACursorIsRefusedIfDamagedOrForAnotherFileOrMap(t *testing.T) {
	file, reader := fileWith(t, numbers), numbersReader(t, 2)
	_, cursors, err := readAll(t, reader, file, "")
	if err != nil {
		t.Fatal(err)
	}
	token := cursors[0]
	_, damaged := reader.Read(t.Context(), file, token[:len(token)-3])
	_, otherFile := reader.Read(t.Context(), fileWith(t, strings.Replace(numbers, "5", "6", 1)), token)
	_, otherMap := NewReader(sourceFor(t, numbersMap+"columns.m = '.'\n", "")).Read(t.Context(), file, token)
	for i, err := range []error{damaged, otherFile, otherMap} {
		if !errors.Is(err, ErrCursor) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

func TestAFeedGoesOnWithTheChunkThatFailed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	folder, file := t.TempDir(), fileWith(t, strings.Replace(numbers, "<n>3", "<n>x</n><n>3", 1))
	var got strings.Builder
	feed := Feed{
		Command: `test "$XMLROWS_CHUNK" != 2 && cat`, Format: destination.Options{CSV: csv.Options{NoHeader: true}},
		State: filepath.Join(folder, "state"), Rejects: filepath.Join(folder, "rejects"),
		Stdout: &got, Warn: func(message string) { t.Error(message) },
	}
	state, err := feed.Run(t.Context(), numbersReader(t, 2), file)
	if failure, ok := errors.AsType[*CommandError](err); !ok || failure.Chunk != 2 || state.Rows != 2 {
		t.Fatalf("got %+v, %v", state, err)
	}
	feed.Command = "cat"
	for range 2 { // a finished feed delivers nothing more
		state, err = feed.Run(t.Context(), numbersReader(t, 2), file)
		if err != nil || !state.Done || state.Rejected != 1 || got.String() != "1\n2\n3\n4\n5\n" {
			t.Fatalf("got %q, %+v, %v", &got, state, err)
		}
	}
	if rejects, err := os.ReadFile(feed.Rejects); err != nil || strings.Count(string(rejects), "\n") != 1 {
		t.Errorf("got the rejects %q, %v", rejects, err)
	}
}

func TestAStateFileThatCannotBeTrustedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":1,"cur`:           "is damaged",
		`{"version":1}`:               "is damaged",
		`{"version":99,"cursor":"x"}`: "needs a later release",
	} {
		if _, err := loadState(fileWith(t, text).Name()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
