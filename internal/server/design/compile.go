package design

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/mapper"
)

// draftName stands for the page's text among the files of the folder, and in messages.
const draftName = "the map"

// teamPrefix does the same for a map of the team's catalog.
const teamPrefix = "the ready map "

var errOutside = errors.New("the designer opens only files in the map's folder")

// A folder is the files that a map can name, and one that only the page has.
type folder struct {
	server     *Server
	name, text string // of the file that the page sent
}

func (f folder) Open(name string) (fs.File, error) {
	switch team, isTeams := strings.CutPrefix(name, teamPrefix); {
	case name == f.name:
		return openText(f.text)
	case isTeams:
		text, err := f.server.readyText(team)
		if err != nil {
			return nil, err
		}
		return openText(text)
	case !fs.ValidPath(name):
		return nil, errOutside
	}
	// Opening a pipe would wait for ever.
	switch info, err := f.server.root.Stat(name); {
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case err != nil && strings.Contains(err.Error(), "escapes"): // package os does not export this error
		return nil, errOutside
	}
	return f.server.root.Open(name)
}

func openText(text string) (fs.File, error) {
	return fstest.MapFS{"text": {Data: []byte(text)}}.Open("text")
}

// Team lets a map extend one of the team's catalog, as it can in the command, unless it is that one itself.
func (f folder) Team(name string) ([]string, error) {
	c := f.server.config
	for _, ready := range c.Catalog.Maps() {
		if ready.Name == name && ready.Path != "" &&
			atomicfile.Resolve(ready.Path) != atomicfile.Resolve(filepath.Join(c.Folder, c.MapName)) {
			return []string{teamPrefix + name}, nil
		}
	}
	return nil, nil
}

// readyText returns a map of the catalog as one text that needs no other.
func (s *Server) readyText(name string) (string, error) {
	ready, err := s.config.Catalog.Find(name)
	if err != nil {
		return "", err
	}
	text, err := ready.Text()
	return plainText(text), err
}

// compile reads a map as the command would, but for opening nothing outside the folder.
func (s *Server) compile(text string) (*mapper.Map, error) {
	return mapper.LoadFS(folder{s, draftName, text}, draftName)
}

// check returns the faults of a map that is still being made.
func (s *Server) check(text string) error {
	runnable := edit.Runnable(text)
	if runnable == "" {
		return nil
	}
	_, err := s.compile(runnable)
	return err
}

func (s *Server) model(text string, now *survey) (*edit.Map, error) {
	return edit.Open(draftName, text, folder{s, draftName, text}, now.tree())
}
