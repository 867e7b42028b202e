package split

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/atomicfile"
)

const stdinPath = "-"

// maxStem leaves room for the numbers within the 255 bytes that disks allow a name.
const maxStem = 200

// partFolder is where parts go. They are written under bare numbers in a hidden
// folder inside it, and take their names only when all are complete.
type partFolder struct {
	path, stem string
	hidden     string
	made       []string // folders that begin created, innermost first
}

// stemOf returns a file's name without its extensions, such as .xml.gz.
func stemOf(path string) string {
	if path == stdinPath {
		return "part"
	}
	name := regexp.MustCompile(`(?i)(\.(xml|tar))?\.\pL\w*$`).ReplaceAllString(filepath.Base(path), "")
	name = strings.TrimLeft(name, ".") // or the parts would be hidden
	return cmp.Or(strings.ToValidUTF8(name[:min(len(name), maxStem)], ""), "part")
}

// name has numbers of one width, so that names sort, and the total, so that a missing part shows.
func (f *partFolder) name(number, total int64) string {
	const minWidth = 4
	width := max(minWidth, len(strconv.FormatInt(total, 10)))
	return filepath.Join(f.path, fmt.Sprintf("%s-%0*d-of-%0*d.xml", f.stem, width, number, width, total))
}

// refuseEarlierParts fails if the new parts would replace, or be mixed with, earlier ones.
func (f *partFolder) refuseEarlierParts() error {
	entries, err := os.ReadDir(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	isPart := regexp.MustCompile(`(?i)^` + regexp.QuoteMeta(f.stem) + `-\d+-of-\d+\.xml$`)
	for _, entry := range entries {
		if isPart.MatchString(entry.Name()) {
			return fmt.Errorf("%s already holds parts of this name, such as %s; remove them or choose another folder", f.path, entry.Name())
		}
	}
	return f.describe(err)
}

func (f *partFolder) begin() (err error) {
	for path := filepath.Clean(f.path); !slices.Contains(f.made, path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		f.made = append(f.made, path)
	}
	if err = os.MkdirAll(f.path, 0o777); err == nil {
		f.hidden, err = os.MkdirTemp(f.path, ".xmlrows-*.part")
	}
	return f.describe(err)
}

func (f *partFolder) hiddenName(number int64) string {
	return filepath.Join(f.hidden, strconv.FormatInt(number, 10))
}

func (f *partFolder) create(number int64) (*os.File, error) {
	file, err := os.Create(f.hiddenName(number))
	return file, f.describe(err)
}

// commit names the parts, or if it cannot name them all, none.
func (f *partFolder) commit(total int64) error {
	if err := f.refuseEarlierParts(); err != nil { // another run may have finished meanwhile
		return err
	}
	for number := int64(1); number <= total; number++ {
		if err := atomicfile.RenameNew(f.hiddenName(number), f.name(number, total)); err != nil {
			for number--; number > 0; number-- {
				_ = os.Remove(f.name(number, total)) // the first error is the one to report
			}
			return f.describe(err)
		}
	}
	f.made = nil
	return nil
}

// abort removes whatever has not been committed, as far as it can.
func (f *partFolder) abort() {
	_ = os.RemoveAll(f.hidden)
	for _, path := range f.made {
		_ = os.Remove(path)
	}
}

// describe puts the folder that the user named in place of a hidden file.
func (f *partFolder) describe(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write parts in %s: %w", f.path, cmp.Or(errors.Unwrap(err), err))
}
