package split

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A marker is a file that stands among parts while some are missing. It is named
// as part 0 and is not well-formed, so that any program that is given the folder,
// or a pattern for the parts, meets it first and fails.
const (
	markerSuffix = ".unfinished-split.xml"
	markerText   = "<unfinished-split>Parts are missing here. Unless xmlrows split is still at work, run it again.\n"
)

// RefuseMarker fails if path, a file to be read, says that the parts beside it are not all there.
func RefuseMarker(path string) error {
	if !strings.HasSuffix(path, markerSuffix) {
		return nil
	}
	return fmt.Errorf("%s: parts are missing, because xmlrows split was killed or is still at work; run it again", path)
}

func (f *partFolder) markers() ([]string, error) {
	return f.matching(`0+-of-\d+` + regexp.QuoteMeta(markerSuffix))
}

// moveInMarked is moveIn for a folder that others can see.
func (f *partFolder) moveInMarked(staged func(number int64) string, total int64) error {
	marker := strings.TrimSuffix(f.name(0, total), ".xml") + markerSuffix
	err := os.WriteFile(marker, []byte(markerText), 0o666)
	if err == nil {
		err = f.moveIn(staged, total)
	}
	if removeErr := removeIfThere(marker); err == nil {
		err = removeErr
	}
	return f.describe(err)
}

// removeUnfinished removes the parts that a marker stands for, and then the marker.
func (f *partFolder) removeUnfinished() error {
	markers, err := f.markers()
	if err != nil {
		return err
	}
	for _, marker := range markers {
		numbers := strings.TrimSuffix(marker, markerSuffix)
		total := numbers[strings.LastIndex(numbers, "-")+1:]
		names, err := f.matching(`\d+-of-` + regexp.QuoteMeta(total) + `\.xml`)
		if err != nil {
			return err
		}
		for _, name := range append(names, marker) {
			if err := removeIfThere(filepath.Join(f.path, name)); err != nil {
				return f.describe(err)
			}
		}
	}
	return nil
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
