package split

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

const stdinPath = "-"

// maxStem leaves room for the numbers within the 255 bytes that disks allow a name.
const maxStem = 200

// partFolder is where parts go. They are written under bare numbers in a stage,
// and take their names only when all are complete. A new folder then appears in
// one step. In one that exists, a marker stands among the parts until all are there.
type partFolder struct {
	path, stem string
	stage      *stage
	isNew      bool     // the folder did not exist, so the stage is beside it
	resumes    bool     // an earlier run for these parts was killed
	made       []string // folders above it that begin created, innermost first
}

// stemOf returns a file's name without its extensions, such as .xml.gz.
func stemOf(path string) string {
	if path == stdinPath {
		return "part"
	}
	name := regexp.MustCompile(`(?i)(\.(xml|tar))?(\.p7m)*\.(7z|\pL\w*)$`).ReplaceAllString(filepath.Base(path), "")
	name = strings.TrimLeft(name, ".") // or the parts would be hidden
	return cmp.Or(strings.ToValidUTF8(name[:min(len(name), maxStem)], ""), "part")
}

// name has numbers of one width, so that names sort, and the total, so that a missing part shows.
func (f *partFolder) name(number, total int64) string {
	const minWidth = 4
	width := max(minWidth, len(strconv.FormatInt(total, 10)))
	return filepath.Join(f.path, fmt.Sprintf("%s-%0*d-of-%0*d.xml", f.stem, width, number, width, total))
}

// parts lists the names in the folder of this input's parts, from a run of any size.
func (f *partFolder) parts() ([]string, error) {
	return f.matching(`\d+-of-\d+\.xml`)
}

// matching lists the names in the folder that are the stem, a hyphen and a match of pattern.
func (f *partFolder) matching(pattern string) (names []string, _ error) {
	entries, err := os.ReadDir(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	wanted := regexp.MustCompile(`(?i)^` + regexp.QuoteMeta(f.stem) + `-` + pattern + `$`)
	for _, entry := range entries {
		if wanted.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, f.describe(err)
}

// refuseFinishedRun fails if the folder has parts of this name that no killed run can have left.
func (f *partFolder) refuseFinishedRun() error {
	markers, err := f.markers()
	if err != nil || len(markers) > 0 || len(f.stages()) > 0 {
		return err
	}
	return f.refuseEarlierParts()
}

// refuseEarlierParts fails if the new parts would replace, or be mixed with, earlier ones.
func (f *partFolder) refuseEarlierParts() error {
	names, err := f.parts()
	if err != nil || len(names) == 0 {
		return err
	}
	return fmt.Errorf("%s already holds parts of this name, such as %s; remove them or choose another folder",
		f.path, names[0])
}

// begin makes the stage, and clears away what a killed run left.
func (f *partFolder) begin() (err error) {
	home := f.path
	if f.isNew = isAbsent(f.path); f.isNew {
		home = filepath.Dir(filepath.Clean(f.path))
	}
	for path := home; isAbsent(path) && !slices.Contains(f.made, path); path = filepath.Dir(path) {
		f.made = append(f.made, path)
	}
	if err := os.MkdirAll(home, 0o777); err != nil {
		return f.describe(err)
	}
	if f.stage, err = newStage(home, f.stagePrefix()); err != nil {
		return f.describe(err)
	}
	// After making our own, so that of two runs at once at least one sees the other.
	for _, path := range f.stages() {
		if path == f.stage.path {
			continue
		}
		if !removeAbandoned(path) {
			return fmt.Errorf("another run is writing parts of this name in %s", f.path)
		}
		f.resumes = true
	}
	return f.removeUnfinished()
}

func isAbsent(path string) bool {
	_, err := os.Lstat(filepath.Clean(path))
	return errors.Is(err, fs.ErrNotExist)
}

func (f *partFolder) hiddenName(number int64) string {
	return filepath.Join(f.stage.path, strconv.FormatInt(number, 10))
}

func (f *partFolder) create(number int64) (*os.File, error) {
	file, err := os.Create(f.hiddenName(number))
	return file, f.describe(err)
}

// commit names the parts, or if it cannot name them all, none.
func (f *partFolder) commit(total int64) error {
	if f.resumes && f.alreadyHolds(total) {
		return nil
	}
	if err := f.refuseEarlierParts(); err != nil { // another run may have finished meanwhile
		return err
	}
	staged := f.hiddenName
	if f.isNew {
		whole := partFolder{path: filepath.Join(f.stage.path, "whole"), stem: f.stem}
		if err := os.Mkdir(whole.path, 0o777); err != nil {
			return f.describe(err)
		}
		if err := whole.moveIn(staged, total); err != nil {
			return f.describe(err)
		}
		err := os.Rename(whole.path, filepath.Clean(f.path))
		if err == nil {
			f.made = nil
			return nil
		}
		if isAbsent(f.path) {
			return f.describe(err)
		}
		// Someone has made the folder meanwhile, such as the split of another file.
		staged = func(number int64) string { return whole.name(number, total) }
	}
	return f.moveInMarked(staged, total)
}

// moveIn renames the staged parts into the folder. If one fails, it removes those before it.
func (f *partFolder) moveIn(staged func(number int64) string, total int64) error {
	for number := int64(1); number <= total; number++ {
		if err := atomicfile.RenameNew(staged(number), f.name(number, total)); err != nil {
			for number--; number > 0; number-- {
				_ = os.Remove(f.name(number, total)) // the first error is the one to report
			}
			return err
		}
	}
	return nil
}

// alreadyHolds reports whether the folder has exactly the staged parts, as it
// does if a run was killed just after naming its last.
func (f *partFolder) alreadyHolds(total int64) bool {
	if names, err := f.parts(); err != nil || int64(len(names)) != total {
		return false
	}
	for number := int64(1); number <= total; number++ {
		want, wantErr := checksum(f.hiddenName(number))
		got, gotErr := checksum(f.name(number, total))
		if wantErr != nil || gotErr != nil || !bytes.Equal(got, want) {
			return false
		}
	}
	return true
}

func checksum(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), errors.Join(err, file.Close())
}

// abort removes whatever has not been committed, as far as it can.
func (f *partFolder) abort() {
	if f.stage != nil {
		f.stage.remove()
	}
	for _, path := range f.made {
		_ = os.Remove(path) // fails if the parts, or someone else's files, are there
	}
}

// describe puts the folder that the user named in place of a hidden file.
func (f *partFolder) describe(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write parts in %s: %w", f.path, cmp.Or(errors.Unwrap(err), err))
}
