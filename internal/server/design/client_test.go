package design

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/server/guard"
	"github.com/xmlrows/xmlrows/mapper"
)

const token = "a-static-token-for-tests"

// A client talks to a designer of its own, whose folder lies in another.
type client struct {
	*testing.T
	server      *Server
	url, folder string
}

// newClient writes files, given as names and contents, and opens the first.
func newClient(t *testing.T, files ...string) *client {
	c := &client{T: t, folder: filepath.Join(t.TempDir(), "maps")}
	c.must(os.Mkdir(c.folder, 0o700))
	config := Config{Folder: c.folder}
	for i := 0; i < len(files); i += 2 {
		c.write(files[i], files[i+1])
		config.Paths = []string{filepath.Join(c.folder, files[0])}
	}
	var err error
	config.Catalog, err = mapper.NewCatalog()
	c.must(err)
	c.server, err = New(config)
	c.must(err)
	door, err := guard.Listen(guard.Config{Listen: "127.0.0.1:0", Token: token})
	c.must(err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- door.Serve(ctx, c.server) }()
	t.Cleanup(func() {
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
		c.server.Close()
	})
	c.url = door.URL()
	return c
}

func (c *client) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c *client) write(name, content string) {
	c.must(os.WriteFile(filepath.Join(c.folder, name), []byte(content), 0o600))
}

func (c *client) read(name string) string {
	content, err := os.ReadFile(filepath.Join(c.folder, name))
	c.must(err)
	return string(content)
}

// send takes a route such as "POST /api/save". A string is sent as it is, and anything else as JSON.
func (c *client) send(route string, body any, headers ...string) (status int, reply string) {
	c.Helper()
	content, err := json.Marshal(body)
	c.must(err)
	if text, ok := body.(string); ok {
		content = []byte(text)
	}
	method, path, _ := strings.Cut(route, " /")
	request, err := http.NewRequest(method, c.url+path, bytes.NewReader(content))
	c.must(err)
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	c.must(err)
	defer func() { c.must(response.Body.Close()) }()
	content, err = io.ReadAll(response.Body)
	c.must(err)
	return response.StatusCode, string(content)
}

func ask[Reply any](c *client, route string, body any) (reply Reply) {
	c.Helper()
	status, text := c.send(route, body)
	if status != http.StatusOK {
		c.Fatalf("%s: %d %s", route, status, text)
	}
	c.must(json.Unmarshal([]byte(text), &reply))
	return reply
}

func (c *client) refused(want int, route string, body any, headers ...string) string {
	c.Helper()
	status, text := c.send(route, body, headers...)
	if status != want {
		c.Errorf("%s %v: got %d %s, want %d", route, body, status, text, want)
	}
	return text
}

func (c *client) preview(text string) preview {
	c.Helper()
	return ask[preview](c, "POST /api/preview", textRequest{text})
}

// run waits for the end of a run.
func (c *client) run(text, format string) runStatus {
	c.Helper()
	ask[runStatus](c, "POST /api/run", runRequest{Text: text, Format: format})
	r, err := c.server.latestRun()
	c.must(err)
	<-r.ended
	return ask[runStatus](c, "GET /api/run", "")
}
