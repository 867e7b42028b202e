package design

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

const byteOrderMark = "\uFEFF"

type mapFile struct {
	Name    string `json:"name"`
	Text    string `json:"text"`
	Version string `json:"version"`
}

func versionOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// plainText gives a text as the page's editor holds it.
func plainText(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, byteOrderMark))
}

// checkName allows only a map directly in the folder. The one on the command line may have any name.
func (s *Server) checkName(name string) error {
	isMap := strings.EqualFold(filepath.Ext(name), ".toml") && !strings.HasPrefix(name, ".")
	if name != "" && name == s.config.MapName || isMap && filepath.IsLocal(name) && !strings.ContainsAny(name, `/\`) {
		return nil
	}
	return refusef(http.StatusBadRequest,
		"%q is no name for a map; give one such as orders.toml, without a folder", name)
}

// read returns a map of the folder, and its bytes.
func (s *Server) read(name string) (mapFile, []byte, error) {
	if err := s.checkName(name); err != nil {
		return mapFile{}, nil, err
	}
	file, err := folder{server: s}.Open(name)
	if err != nil {
		return mapFile{}, nil, err
	}
	defer func() { _ = file.Close() }() // only read
	content, err := io.ReadAll(io.LimitReader(file, maxRequest))
	if err != nil {
		return mapFile{}, nil, err
	}
	var text []byte
	decoded, err := input.Text(bytes.NewReader(content), "")
	if err == nil {
		text, err = io.ReadAll(decoded)
	}
	if err != nil || !utf8.Valid(text) || len(content) == maxRequest {
		return mapFile{}, nil, fmt.Errorf("%s is too large for a map, or is not UTF-8", name)
	}
	return mapFile{name, plainText(string(text)), versionOf(content)}, content, nil
}

func (s *Server) load(_ context.Context, r nameRequest) (mapFile, error) {
	found, _, err := s.read(r.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return found, refusef(http.StatusNotFound, "the folder has no %s", r.Name)
	}
	return found, err
}

// save keeps the line ends and the byte-order mark of the file that it replaces.
func (s *Server) save(_ context.Context, r mapFile) (mapFile, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	// Reading through the root also refuses a link that leads out of it.
	old, content, err := s.read(r.Name)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !isNew:
		return r, err
	case !isNew && r.Version == "":
		return r, refusef(http.StatusConflict, "there is already a file %s", r.Name)
	case !isNew && r.Version != old.Version:
		return r, refusef(http.StatusConflict, "%s has changed on disk since it was opened", r.Name)
	}
	text := r.Text
	if bytes.Contains(content, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(content, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	file, err := s.create(r.Name, []byte(text))
	if err != nil {
		return r, err
	}
	r.Version = versionOf([]byte(text))
	if isNew {
		return r, file.CommitNew()
	}
	return r, file.Commit()
}

// create writes a file of the folder, which appears when it is committed.
func (s *Server) create(name string, content []byte) (*atomicfile.File, error) {
	if _, err := s.root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := atomicfile.Create(filepath.Join(s.config.Folder, name))
	if err != nil {
		return nil, err
	}
	file.Sync = true
	if _, err := file.Write(content); err != nil {
		file.Abort()
		return nil, err
	}
	return file, nil
}
