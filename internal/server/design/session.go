package design

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

// examples are copies of those at the top of the repository, which a package cannot embed from here.
//
//go:embed examples
var examples embed.FS

type session struct {
	Key       string      `json:"key"`
	Folder    string      `json:"folder"`
	Files     []fileInfo  `json:"files"`
	Map       mapFile     `json:"map"`
	Examples  []described `json:"examples"`
	ReadyMaps []described `json:"readyMaps"`
	Detected  string      `json:"detected"`
	Types     []string    `json:"types"`
	Formats   []string    `json:"formats"`
}

type fileInfo struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	URL  string `json:"url,omitempty"`
}

type described struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

var formats = []string{"csv", "tsv", "jsonl", "parquet", "xlsx"}

func (s *Server) session(context.Context) (reply session, err error) {
	files := s.current()
	reply = session{
		Files: []fileInfo{}, Detected: files.detected(), Formats: formats,
		Types: []string{"string", "integer", "decimal", "boolean", "date", "datetime"},
	}
	if reply.Folder, err = filepath.Abs(s.config.Folder); err != nil {
		return reply, err
	}
	for _, file := range files.files {
		reply.Files = append(reply.Files, fileInfo{Name: file.Path, Size: file.Size})
	}
	if files.upload != "" {
		reply.Files[0].Name = files.paths[0]
	}
	reply.Key = versionOf(fmt.Appendf(nil, "%q %q %q %q",
		reply.Folder, s.config.MapName, s.config.MapText, files.paths))
	for _, ready := range s.config.Catalog.Maps() {
		description, _ := ready.Description() // a broken map says why when it is chosen
		reply.ReadyMaps = append(reply.ReadyMaps, described{ready.Name, description})
	}
	names, _ := fs.Glob(examples, "examples/*.toml") // the pattern is sound
	for _, name := range names {
		text, _ := examples.ReadFile(name)
		root, err := mapmodel.Parse(&mapmodel.File{Text: plainText(string(text))})
		if err != nil {
			return reply, err
		}
		reply.Examples = append(reply.Examples, described{stem(name), root.Child("description").Text})
	}
	first := "map"
	if len(reply.Files) > 0 {
		first = stem(reply.Files[0].Name)
	}
	reply.Map, err = s.startingMap(first)
	return reply, err
}

// stem returns a file's name without its folder and extensions.
func stem(path string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(filepath.Base(path), "."), ".")
	return name
}

// startingMap returns the map of the command line, or else a free name after the input's.
func (s *Server) startingMap(input string) (mapFile, error) {
	if name := s.config.MapName; name != "" {
		found, _, err := s.read(name)
		if errors.Is(err, fs.ErrNotExist) {
			return mapFile{Name: name}, nil
		}
		return found, err
	}
	// xmlrows test would take NAME.xml, however large, for a sample of NAME.toml.
	name := input
	for i := 1; s.has(name+".toml") || s.has(name+".xml"); i++ {
		name = strings.TrimSuffix(fmt.Sprintf("%s-map-%d", input, i), "-1")
	}
	return mapFile{Name: name + ".toml", Text: plainText(s.config.MapText)}, nil
}

func (s *Server) has(name string) bool {
	_, err := s.root.Lstat(name)
	return err == nil
}

func (s *Server) upload(r *http.Request) (session, error) {
	if err := s.openCopy(r.URL.Query().Get("name"), r.Body); err != nil {
		return session{}, err
	}
	return s.session(r.Context())
}

// openCopy keeps a file under a name of our own. Of its given name, only the extension reaches the disk.
func (s *Server) openCopy(name string, content io.Reader) error {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if strings.Trim(name, ".-") == "" {
		return refusef(http.StatusBadRequest, "the file needs a name")
	}
	file, err := os.CreateTemp(s.scratch, "upload-*"+extensions().FindString(name))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	var next *sample
	if err = errors.Join(err, file.Close()); err == nil {
		next, err = namedFiles([]string{file.Name()}, s.config.Read)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // it goes with the scratch folder otherwise
		return fmt.Errorf("%s could not be taken: %w", name, err)
	}
	next.upload, next.paths = file.Name(), []string{name}
	s.open(next)
	return nil
}

var extensions = lazy.Regexp(`(\.[A-Za-z0-9]{1,8}){1,3}$`)

type nameRequest struct {
	Name string `json:"name"`
}

type exampleReply struct {
	Session session `json:"session"`
	Text    string  `json:"text"`
}

func (s *Server) example(ctx context.Context, r nameRequest) (reply exampleReply, err error) {
	text, mapErr := examples.ReadFile("examples/" + r.Name + ".toml")
	document, documentErr := examples.ReadFile("examples/" + r.Name + ".xml")
	if mapErr != nil || documentErr != nil {
		return reply, refusef(http.StatusNotFound, "there is no example %q", r.Name)
	}
	if err := s.openCopy(r.Name+".xml", bytes.NewReader(document)); err != nil {
		return reply, err
	}
	reply.Text = plainText(string(text))
	reply.Session, err = s.session(ctx)
	return reply, err
}
