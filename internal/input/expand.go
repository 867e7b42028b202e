package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	stdinPath = "-"
	stdinName = "stdin"
)

// A File is a file to read, or standard input if Path is "-".
type File struct {
	Path string
	Size int64       // -1 if it is not a regular file
	Info fs.FileInfo // nil if Options.Stdin is not a file

	reader       io.Reader  // set by Stream
	recording    *recording // set by Record
	isIncidental bool       // as in layer
	selection    *Selection // set by Select
}

func newFile(path string, info fs.FileInfo) File {
	if info == nil || !info.Mode().IsRegular() {
		return File{Path: path, Size: -1, Info: info}
	}
	return File{Path: path, Size: info.Size(), Info: info}
}

// Expand lists the files that command-line arguments name: files, folders, glob
// patterns, and "-" or no argument for standard input. Each must name at least one.
func Expand(args []string, o Options) ([]File, error) {
	if len(args) == 0 {
		args = []string{stdinPath}
	}
	l := lister{options: o, files: make([]File, 0, len(args))}
	for _, arg := range args {
		if err := l.argument(arg); err != nil {
			return nil, err
		}
	}
	l.reportPassedOver()
	return l.files, nil
}

// reportPassedOver names each file once, unless another argument has listed it.
func (l *lister) reportPassedOver() {
	if len(l.passedOver) == 0 || l.options.PassOver == nil {
		return
	}
	settled := make(map[string]bool, len(l.files))
	for _, file := range l.files {
		settled[filepath.Clean(file.Path)] = true
	}
	for _, path := range l.passedOver {
		if !settled[path] {
			settled[path] = true
			l.options.PassOver(path)
		}
	}
}

type lister struct {
	options    Options
	files      []File
	passedOver []string
	// What the current argument has reached, so that it gives nothing twice.
	folders map[string]bool // by real path
	listed  map[string]bool
}

func (l *lister) argument(arg string) error {
	if arg == stdinPath {
		var info fs.FileInfo
		if file, ok := l.options.stdin().(fs.File); ok {
			info, _ = file.Stat() // reading reports the failure
		}
		l.files = append(l.files, newFile(stdinPath, info))
		return nil
	}
	info, err := os.Stat(arg)
	if err == nil && !info.IsDir() {
		l.files = append(l.files, newFile(arg, info))
		return nil
	}
	l.folders, l.listed = map[string]bool{}, map[string]bool{}
	before := len(l.files)
	switch {
	case err == nil:
		err = l.folder(arg)
	case strings.ContainsAny(arg, "*?[{"):
		err = l.pattern(arg)
	default:
		return named(arg, err)
	}
	if err == nil {
		l.dropPlainPDFs(before)
	}
	if err == nil && len(l.files) == before {
		return fmt.Errorf("%s: found %w", arg, l.options.noneWanted("file"))
	}
	return err
}

// pattern treats each match as a shell would have: as an argument of its own.
func (l *lister) pattern(pattern string) error {
	options := []doublestar.GlobOption{doublestar.WithFailOnIOErrors(), doublestar.WithNoHidden()}
	if strings.Contains(pattern, "**") { // a link could lead it round in circles
		options = append(options, doublestar.WithNoFollow())
	}
	matches, err := doublestar.FilepathGlob(pattern, options...)
	if err != nil && !errors.Is(err, doublestar.ErrBadPattern) {
		return fmt.Errorf("%s: %w", pattern, err)
	}
	if len(matches) == 0 {
		return fmt.Errorf("%s: no file has this name or matches it as a pattern", pattern)
	}
	slices.Sort(matches)
	for _, path := range matches {
		info, err := os.Stat(path)
		if err != nil {
			return named(path, err)
		}
		if !info.IsDir() {
			l.add(newFile(path, info))
		} else if err := l.folder(path); err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) folder(path string) error {
	resolved, err := filepath.Abs(path)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return named(path, err)
	}
	if l.folders[resolved] {
		return nil
	}
	l.folders[resolved] = true
	entries, err := os.ReadDir(path)
	if err != nil {
		return named(path, err)
	}
	for _, entry := range entries {
		if err := l.entry(filepath.Join(path, entry.Name()), entry); err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) entry(path string, entry fs.DirEntry) error {
	wanted := l.options.wants(entry.Name())
	hidden := strings.HasPrefix(entry.Name(), ".")
	switch {
	case entry.Name() == macFolder, strings.HasPrefix(entry.Name(), "._"), hidden && !wanted:
		return nil
	case hidden, entry.Type().IsRegular() && !wanted:
		l.passedOver = append(l.passedOver, path)
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && (wanted || entry.IsDir()):
		return named(path, err)
	case err != nil: // a dangling link to something else
	case info.IsDir():
		return l.folder(path)
	case wanted && info.Mode().IsRegular():
		file := newFile(path, info)
		file.isIncidental = isPDFName(path)
		l.add(file)
	default:
		l.passedOver = append(l.passedOver, path)
	}
	return nil //nolint:nilerr // the dangling link
}

func (l *lister) add(file File) {
	if !l.listed[file.Path] {
		l.listed[file.Path] = true
		l.files = append(l.files, file)
	}
}
