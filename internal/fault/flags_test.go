package fault

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// The short flags are the command's own, since cp -p and sh -c may be mentioned.
var flagName = regexp.MustCompile("[\\s\"`(](--[a-z]{2}|-[mojpt] [A-Z]|-[mo][\\s\"`,;])")

func TestOnlyCommandsNameFlags(t *testing.T) {
	module, files := os.DirFS("../.."), 0
	for _, top := range []string{"internal", "mapper", "streamxpath", "maps"} {
		err := fs.WalkDir(module, top, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			files++
			text, err := fs.ReadFile(module, path)
			for i, line := range strings.Split(string(text), "\n") {
				if flagName.MatchString(line) {
					t.Errorf("%s:%d names a flag; use an Option:\n%s", path, i+1, line)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if files == 0 {
		t.Fatal("found no source")
	}
}
