package split

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/xmlrows/xmlrows/internal/sys/filelock"
)

// A stage is the hidden folder in which one run writes its parts. The run holds
// a lock there, which tells its stage from one that a killed run left.
type stage struct {
	path string
	lock *filelock.Lock // nil on a disk without locks
}

const lockName = "lock"

func newStage(home, prefix string) (*stage, error) {
	s := &stage{path: filepath.Join(home, prefix+rand.Text()+".part")}
	if err := os.Mkdir(s.path, 0o700); err != nil {
		return nil, err
	}
	s.lock, _ = filelock.Try(filepath.Join(s.path, lockName)) // writing reports any other fault of the disk
	return s, nil
}

func (s *stage) remove() {
	if s.lock != nil {
		s.lock.Release()
	}
	_ = os.RemoveAll(s.path) // it is hidden, and the next run tries again
}

// removeAbandoned removes another run's stage, and reports false if that run is still at work.
func removeAbandoned(path string) bool {
	lock, err := filelock.Try(filepath.Join(path, lockName))
	if err == nil {
		(&stage{path, lock}).remove()
	}
	return !errors.Is(err, filelock.ErrHeld)
}

// stagePrefix is the same for all runs that would write these parts, and only for those.
func (f *partFolder) stagePrefix() string {
	folder, _ := filepath.Abs(f.path) // without a working folder, nothing can be created either
	sum := sha256.Sum256([]byte(filepath.Base(folder) + "/" + f.stem))
	return fmt.Sprintf(".xmlrows-%x-", sum[:8])
}

// stages lists the stages for these parts, in the folder and beside it.
func (f *partFolder) stages() (paths []string) {
	prefix := f.stagePrefix()
	for _, home := range []string{f.path, filepath.Join(f.path, "..")} {
		entries, _ := os.ReadDir(home) // it may be absent, or not ours to list
		for _, entry := range entries {
			if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
				paths = append(paths, filepath.Join(home, entry.Name()))
			}
		}
	}
	return paths
}
