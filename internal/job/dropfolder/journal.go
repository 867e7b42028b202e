package dropfolder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

const journalVersion = 1

// A journal holds no path, so that whoever can write to the watched folder
// cannot steer a watcher elsewhere.
type journal struct {
	Version int      `json:"version"`
	Name    []byte   `json:"name"` // not text, as it need not be UTF-8
	ID      string   `json:"id"`   // sets this job's stages apart
	Outcome *outcome `json:"outcome"`
}

// An outcome is in the journal once the work is over for good.
type outcome struct {
	Counts
	File     fingerprint.Print `json:"file"`
	Modified int64             `json:"modified"`
	Reason   string            `json:"reason"` // why it failed, or ""
	Stages   []stage           `json:"stages"`
	Number   int               `json:"number"` // that makes its names new
}

// recover goes on with a job that an earlier watcher had settled.
func (j *job) recover() error {
	data, err := os.ReadFile(j.own(journalFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var found journal
	err = json.Unmarshal(data, &found)
	name := string(found.Name)
	if err != nil || found.Version != journalVersion || name != filepath.Base(name) || jobName(name) != filepath.Base(j.folder) {
		return fmt.Errorf("%s is damaged or from a later release; remove its folder to start the file afresh", j.own(journalFile))
	}
	if j.journal = found; j.Outcome == nil {
		return nil
	}
	if err := j.emptyTaken(); err != nil {
		return err
	}
	if j.holds(j.path()) && !j.hasStages() {
		// The folders have changed, or someone has tidied them: nothing shows that the products arrived.
		j.Outcome = nil
		return j.save()
	}
	if !j.holds(j.path()) && j.seen != nil { // a new file has the name
		defer func() { j.journal, j.published, j.logged = journal{Name: j.Name}, nil, false }()
	}
	return j.finish()
}

func (j *job) save() error {
	data, err := json.Marshal(j.journal)
	if err != nil {
		return err
	}
	return atomicfile.WriteSynced(j.own(journalFile), data)
}
