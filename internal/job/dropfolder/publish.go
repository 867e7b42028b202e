package dropfolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// A stage is a hidden folder in which a job's products wait, inside the folder
// that they are for. Its name is also their key in the log.
type stage string

const (
	outputStage  stage = "output"
	rejectsStage stage = "rejects"
	reasonStage  stage = "report"
	copyStage    stage = "moved_to" // the file itself, on its way to another disk
)

var allStages = []stage{outputStage, rejectsStage, reasonStage, copyStage}

// stagedStem stands for the file's own stem in the name of a product.
const stagedStem = "file"

// maxName is what common disks allow.
const maxName = 255

// destination returns the folder that a stage's products are for, or "".
func (j *job) destination(s stage) string {
	switch {
	case s == outputStage:
		return j.Output
	case s == rejectsStage:
		return j.Rejects
	case s == reasonStage, j.Outcome != nil && j.Outcome.Reason != "":
		return j.Failed
	}
	return j.Archive
}

// stageFolder returns "" for a stage that the job cannot have.
func (j *job) stageFolder(s stage) string {
	if j.destination(s) == "" || j.ID == "" {
		return ""
	}
	return filepath.Join(j.destination(s), ".xmlrows-"+digest(j.ID+string(s)))
}

// openStage makes a stage, and returns the start of its products' paths.
func (j *job) openStage(s stage, keepProducts bool) (string, error) {
	folder := j.stageFolder(s)
	if folder == "" {
		return "", nil
	}
	if !keepProducts {
		if err := os.RemoveAll(folder); err != nil {
			return "", err
		}
	}
	return filepath.Join(folder, stagedStem), makeFolder(folder)
}

// makeFolder makes a folder and those above it, and waits until they are on the disk.
func makeFolder(path string) error {
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(filepath.Clean(path))
	if !exists(parent) && parent != path {
		if err := makeFolder(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	return atomicfile.SyncFolder(parent)
}

// hasStages reports whether the outcome's stages are all there. One that is
// there and empty has been published, whatever has become of its products since.
func (j *job) hasStages() bool {
	return !slices.ContainsFunc(j.Outcome.Stages, func(s stage) bool { return !exists(j.stageFolder(s)) })
}

// products lists what waits in a stage. One that cannot be read also fails to be published.
func (j *job) products(s stage) []string {
	names, _ := j.readStage(s)
	return names
}

func (j *job) readStage(s stage) (suffixes []string, err error) {
	entries, err := os.ReadDir(j.stageFolder(s))
	for _, entry := range entries {
		if suffix, ok := strings.CutPrefix(entry.Name(), stagedStem); ok {
			suffixes = append(suffixes, suffix)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return suffixes, err
}

// splitName cuts orders.xml.gz into orders and .xml.gz.
func splitName(name string) (stem, extension string) {
	const longest = len(".marcxml") // more than that after a dot is part of the name
	stem = name
	for range 2 {
		last := filepath.Ext(stem)
		if len(last) > longest || len(last) < 2 || last[1] >= '0' && last[1] <= '9' && last != ".7z" {
			break
		}
		stem = strings.TrimSuffix(stem, last)
		if !slices.Contains([]string{".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz", ".p7m"}, strings.ToLower(last)) {
			break
		}
	}
	return stem, name[len(stem):]
}

// target returns the path for a product: orders.csv, then orders.2.csv and so on.
func (j *job) target(s stage, number int, suffix string) string {
	stem, _ := splitName(string(j.Name))
	if number > 1 {
		suffix = fmt.Sprint(".", number, suffix)
	}
	if len(stem)+len(suffix) > maxName {
		stem = strings.ToValidUTF8(stem[:max(maxName-len(suffix), 0)], "")
	}
	return filepath.Join(j.destination(s), stem+suffix)
}

// freeNumber returns the first number that makes all of the job's names new, so that they match.
func (j *job) freeNumber() int {
	wanted := map[stage][]string{}
	for _, s := range j.Outcome.Stages {
		wanted[s] = j.products(s)
	}
	if _, extension := splitName(string(j.Name)); j.destination(copyStage) != "" {
		wanted[copyStage] = []string{extension}
	}
	for number := 1; ; number++ {
		free := true
		for s, suffixes := range wanted {
			free = free && !slices.ContainsFunc(suffixes, func(suffix string) bool { return exists(j.target(s, number, suffix)) })
		}
		if free {
			return number
		}
	}
}

// publish gives the products of a stage their names.
func (j *job) publish(s stage) error {
	suffixes, err := j.readStage(s)
	if err != nil || !exists(j.stageFolder(s)) {
		return err
	}
	var path string
	for _, suffix := range slices.Backward(suffixes) { // the reason comes last, as the sign that all is there
		if path, err = j.move(filepath.Join(j.stageFolder(s), stagedStem+suffix), s, suffix); err != nil {
			return err
		}
	}
	if path != "" {
		j.published = append(j.published, string(s), path)
	}
	return errors.Join(atomicfile.SyncFolder(j.destination(s)), atomicfile.SyncFolder(j.stageFolder(s)))
}

// move renames a file or folder to the first free name from the job's number on.
func (j *job) move(from string, s stage, suffix string) (string, error) {
	source, err := os.Lstat(from)
	if err != nil {
		return "", err
	}
	rename := atomicfile.RenameNew
	if source.IsDir() {
		rename = os.Rename // which never replaces a folder that holds anything
	}
	for number := j.Outcome.Number; ; number++ {
		to := j.target(s, number, suffix)
		if there, err := os.Lstat(to); err != nil {
			if err := rename(from, to); !errors.Is(err, fs.ErrExist) {
				return to, err
			}
		} else if os.SameFile(source, there) && (s != copyStage || number == j.Outcome.Number) { // a rename in two steps was cut short
			return to, os.Remove(from)
		}
	}
}
