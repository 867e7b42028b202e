package uploads

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

// A folder is the service's data:
//
//	history.sqlite
//	uploads/ID/   the file and any map sent with it, until the job is done
//	results/ID/   the report, the rejects and tables/
type folder string

const (
	uploadName  = "file"
	sentMapName = "map.toml"
	reportName  = "report.json"
	rejectsName = "rejects.jsonl"
	tablesName  = "tables"

	private = 0o700
)

// idPattern matches what rand.Text gives. Nothing with another name is ever removed.
var idPattern = lazy.Regexp(`^[A-Z2-7]{26,}$`)

func (f folder) lock() string    { return filepath.Join(string(f), "lock") }
func (f folder) history() string { return filepath.Join(string(f), "history.sqlite") }

func (f folder) upload(id, name string) string { return filepath.Join(string(f), "uploads", id, name) }
func (f folder) result(id, name string) string { return filepath.Join(string(f), "results", id, name) }

func (f folder) removeUpload(id string) error  { return os.RemoveAll(f.upload(id, "")) }
func (f folder) removeResults(id string) error { return os.RemoveAll(f.result(id, "")) }

func (f folder) create() error {
	if err := errors.Join(os.MkdirAll(f.upload("", ""), private), os.MkdirAll(f.result("", ""), private)); err != nil {
		return err
	}
	// SQLite would let everyone read it, and gives its journal the same permissions.
	history, err := os.OpenFile(f.history(), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(history.Close(), syncWithParent(string(f)))
}

func (f folder) uploadIDs() (ids []string, err error) {
	entries, err := os.ReadDir(f.upload("", ""))
	for _, entry := range entries {
		if idPattern().MatchString(entry.Name()) {
			ids = append(ids, entry.Name())
		}
	}
	return ids, err
}

// syncWithParent makes a new folder, and the names in it, survive a power cut.
func syncWithParent(path string) error {
	return errors.Join(atomicfile.SyncFolder(path), atomicfile.SyncFolder(filepath.Join(path, "..")))
}

// writeDurably returns once the content is on the disk.
func writeDurably(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
