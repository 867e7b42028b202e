package design

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
	"github.com/xmlrows/xmlrows/mapper"
)

// sampleSize has hundreds of records, and is small enough to keep under version control.
const sampleSize = 256 << 10

type savedTest struct {
	Files   []string `json:"files"`
	Command string   `json:"command"`
	Notice  string   `json:"notice"`
}

// saveTest writes new files only, so the map's other tests stay as they are.
func (s *Server) saveTest(ctx context.Context, r mapFile) (reply savedTest, err error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.checkName(r.Name); err != nil {
		return reply, err
	}
	if saved, _, err := s.read(r.Name); err != nil || saved.Text != r.Text {
		return reply, refusef(http.StatusConflict, "save the map as %s first", r.Name)
	}
	m, err := s.compile(r.Text)
	if err != nil {
		return reply, err
	}
	h := s.current().short()
	if len(h.documents) == 0 {
		return reply, errNoFile
	}
	document, isCut := sampleOf(h.documents[0].text)
	if isCut || len(h.documents) > 1 {
		reply.Notice = "The sample is the start of " + h.documents[0].shown + ". "
	}
	reply.Notice += "It holds your data, so look through it before you share it."

	base := strings.TrimSuffix(r.Name, filepath.Ext(r.Name))
	name := base + ".sample"
	for i := 2; s.has(name + ".xml"); i++ {
		name = fmt.Sprintf("%s.sample%d", base, i)
	}
	contents, err := s.expectedRows(ctx, m, name, document)
	if err != nil {
		return reply, fmt.Errorf("the sample does not convert, so it makes no test: %s", s.config.Wording.Error(err))
	}
	contents[name+".xml"] = document
	var group atomicfile.Group
	defer func() { group.Abort() }()
	reply.Files = slices.Sorted(maps.Keys(contents))
	for _, name := range reply.Files {
		file, err := s.create(name, contents[name])
		if err != nil {
			return reply, err
		}
		group = append(group, file)
	}
	if s.has(base + ".xml") {
		reply.Notice += fmt.Sprintf(" %s.xml counts as a sample too, because of its name.", base)
	}
	reply.Command = commandLine(runtime.GOOS, "test", s.pathOf(r.Name))
	return reply, group.CommitNew()
}

// expectedRows converts a sample as xmlrows test will, and returns the files that it will look for.
func (s *Server) expectedRows(ctx context.Context, m *mapper.Map, name string, text []byte) (map[string][]byte, error) {
	folder, err := os.MkdirTemp(s.scratch, "test-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it goes with the scratch folder otherwise
	in, err := mapper.Open(mapper.ReadOptions{}, mapper.Input{Path: name + ".xml", Reader: bytes.NewReader(text)})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	out := mapper.Output{Path: folder}
	result, err := mapper.Job{Map: m, Inputs: in, Sink: out}.Run(ctx)
	if err != nil {
		return nil, err
	} else if result.Rows == 0 {
		return nil, errors.New("it gives no rows")
	}
	contents := map[string][]byte{}
	for _, path := range out.Files(result.Tables) {
		if contents[name+"."+filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return contents, nil
}

var declaredEncoding = lazy.Regexp(`^(\s*<\?xml[^>]*encoding\s*=\s*["'])[^"']*`)

// sampleOf makes a document of decoded text. A long one ends after its last record that fits.
func sampleOf(text []byte) (document []byte, isCut bool) {
	text = declaredEncoding().ReplaceAll(text, []byte("${1}UTF-8"))
	if len(text) <= sampleSize {
		return text, false
	}
	// Records are the outermost elements that end in the second half.
	var last tag
	for t := range tags(text[:sampleSize]) {
		if t.isEnd && (last.end < sampleSize/2 || len(t.open) <= len(last.open)) {
			last = tag{end: t.end, open: slices.Clone(t.open)}
		}
	}
	document = slices.Clone(text[:last.end])
	for _, name := range slices.Backward(last.open) {
		document = fmt.Appendf(document, "\n</%s>", written(name))
	}
	return append(document, '\n'), true
}

func written(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }
