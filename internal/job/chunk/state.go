package chunk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// stateVersion 1 is described in docs/chunks.md. Every later release must read it.
const stateVersion = 1

// maxState is far above any cursor, and refuses quickly when a data file is given as the state.
const maxState = 16 << 20

// State is how far a Feed has got.
type State struct {
	Version  int    `json:"version"`
	Cursor   string `json:"cursor"` // after the last chunk that the command took
	Chunks   int64  `json:"chunks"`
	Rows     int64  `json:"rows"`
	Rejected int64  `json:"rejected"`
	Done     bool   `json:"done"`
}

// loadState takes a file that is absent or empty for the start.
func loadState(path string) (State, error) {
	start := State{Version: stateVersion}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return start, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return start, fmt.Errorf("%s is not a regular file, so it cannot keep the progress", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return start, err
	}
	defer file.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(file, maxState))
	if err != nil || len(data) == 0 {
		return start, err
	}
	var s State
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &s)
	switch {
	case s.Version > stateVersion && s.Cursor != "":
		return start, fmt.Errorf("%s has version %d, which needs a later release of xmlrows", path, s.Version)
	case err != nil || s.Version != stateVersion || s.Cursor == "":
		return start, fmt.Errorf("%s is damaged, or is not a state file of xmlrows; remove it to start from the first row", path)
	}
	return s, nil
}

func (s State) save(path string) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return atomicfile.WriteSynced(path, append(data, '\n'))
}
