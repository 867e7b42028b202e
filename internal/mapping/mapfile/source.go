package mapfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/xmlrows/xmlrows/internal/sys/disk"
)

// Source is where a map, and every file that it names, is read from. Nothing is opened in any other way.
type Source struct {
	// FS is Disk, any other file system, or nil to open nothing.
	FS fs.FS
	// Team, if set, gives the paths in FS of the maps that have a name, in order. They hide the built-in one.
	Team func(name string) ([]string, error)
}

// team lets a file system that knows a team's maps stand in for Team.
func (s Source) team() func(name string) ([]string, error) {
	if files, ok := s.FS.(interface {
		Team(string) ([]string, error)
	}); ok {
		return files.Team
	}
	return s.Team
}

// Disk takes any path of the operating system, where an fs.FS takes only those below its root.
var Disk = disk.FS

// Origin says which map a text is: a built-in one, or a file.
type Origin struct {
	Name      string // or the file's path
	IsBuiltIn bool
}

// Is reports whether two origins are one map. A file on disk may have several paths.
func (s Source) Is(a, b Origin) bool {
	if a == b || a.IsBuiltIn || b.IsBuiltIn || s.FS != Disk {
		return a == b
	}
	aInfo, aErr := os.Stat(a.Name)
	bInfo, bErr := os.Stat(b.Name)
	return aErr == nil && bErr == nil && os.SameFile(aInfo, bInfo)
}

// resolve returns the path of the file that the one at from names.
func (s Source) resolve(from, name string) string {
	switch {
	case s.FS == Disk && filepath.IsAbs(name), s.FS != Disk && path.IsAbs(name):
		return name
	case s.FS == Disk:
		return filepath.Join(filepath.Dir(from), name)
	}
	return path.Join(path.Dir(from), name)
}

var errNoFiles = errors.New("mapper.Parse opens no files; use Load or LoadFS")

func (s Source) open(name string) (fs.File, error) {
	if s.FS == nil {
		return nil, errNoFiles
	}
	return s.FS.Open(name)
}

// readMap stops one byte past the size of the largest map.
func (s Source) readMap(name string) ([]byte, error) {
	file, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxMapSize+1))
}
