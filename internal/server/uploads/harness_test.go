package uploads

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/xmlrows/xmlrows/internal/server/guard"
	"github.com/xmlrows/xmlrows/mapper"
)

const operatorToken = "the-operators-token"

const ordersMap = `description = "Orders"
detect = "/Orders"
[loops.items]
each = "/Orders/Item"
[loops.items.columns]
Sku = "@sku"
Qty = { value = "Qty", type = "integer" }
`

// orders returns a document with an item for each quantity.
func orders(quantities ...string) string {
	var text strings.Builder
	for i, quantity := range quantities {
		fmt.Fprintf(&text, "<Item sku='s%d'><Qty>%s</Qty></Item>\n", i+1, quantity)
	}
	return "<Orders>\n" + text.String() + "</Orders>"
}

// A site is a service behind its guard on loopback, and one user of it.
type site struct {
	*testing.T
	*Service
	url, token string
	maps       string // the catalog's folder
	shutDown   func()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t *testing.T, changes ...func(*Config)) site {
	t.Helper()
	maps := t.TempDir()
	must(t, os.WriteFile(filepath.Join(maps, "orders.toml"), []byte(ordersMap), 0o666))
	catalog, err := mapper.NewCatalog(maps)
	must(t, err)
	c := Config{
		Data: filepath.Join(t.TempDir(), "data #1%"), Catalog: catalog, Keep: time.Hour, Cores: 1,
		Limits: Limits{Upload: 64 << 20, Unpacked: 64 << 20, Queue: 100, MinFree: 1},
		Log:    log.New(t.Output(), "", 0),
	}
	for _, change := range changes {
		change(&c)
	}
	s := openSite(t, c)
	s.maps = maps
	return s
}

func openSite(t *testing.T, c Config) site {
	t.Helper()
	service, err := Open(c)
	must(t, err)
	server, err := guard.Listen(guard.Config{Listen: "127.0.0.1:0", Token: operatorToken, Lookup: service.Lookup})
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx, service.Handler()) }()
	shutDown := sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		stop()
		must(t, <-served)
		must(t, service.Close())
	})
	t.Cleanup(shutDown)
	url := strings.TrimSuffix(server.URL(), "/")
	return site{T: t, Service: service, url: url, token: operatorToken, shutDown: shutDown}
}

// holder returns the site as someone with a new named token sees it.
func (s site) holder(name string) site {
	var given namedToken
	s.decode(s.call(http.StatusCreated, "POST /api/tokens?name="+name, ""), &given)
	s.token = given.Token
	return s
}

// send checks every answer against the API's description, and for the server's paths.
func (s site) send(line, contentType string, body io.Reader) (*http.Response, string) {
	s.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, s.url+path, body)
	must(s, err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	must(s, err)
	text, err := io.ReadAll(response.Body)
	must(s, err)
	must(s, response.Body.Close())
	checkAgainstDescription(s.T, response, text)
	if bytes.Contains(text, []byte(filepath.Dir(filepath.Dir(s.config.Data)))) {
		s.Errorf("%s shows a path of the server's: %s", line, text)
	}
	return response, string(text)
}

func (s site) call(status int, line, body string) string {
	s.Helper()
	response, text := s.send(line, "application/octet-stream", strings.NewReader(body))
	if response.StatusCode != status {
		s.Fatalf("%s: status %d, want %d: %s", line, response.StatusCode, status, text)
	}
	return text
}

// form posts parts, which are names and contents in turn.
func (s site) form(status int, parts ...string) string {
	s.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(parts); i += 2 {
		part, err := form.CreateFormFile(parts[i], parts[i]+".xml")
		must(s, err)
		_, err = io.WriteString(part, parts[i+1])
		must(s, err)
	}
	must(s, form.Close())
	response, text := s.send("POST /api/jobs", form.FormDataContentType(), &body)
	if response.StatusCode != status {
		s.Fatalf("status %d, want %d: %s", response.StatusCode, status, text)
	}
	return text
}

func (s site) decode(text string, into any) {
	s.Helper()
	must(s, json.Unmarshal([]byte(text), into))
}

func (s site) idIn(answer string) string {
	s.Helper()
	var j job
	s.decode(answer, &j)
	return j.ID
}

func (s site) upload(query, content string) string {
	s.Helper()
	return s.idIn(s.call(http.StatusAccepted, "POST /api/jobs?"+query, content))
}

func (s site) job(id string) jobView {
	s.Helper()
	v := jobView{report: &report{}}
	s.decode(s.call(http.StatusOK, "GET /api/jobs/"+id, ""), &v)
	return v
}

// await waits for a job to end, which it must do in the given state.
func (s site) await(id string, want state) jobView {
	s.Helper()
	if t := s.taskOf(id); t != nil {
		<-t.ended
	}
	v := s.job(id)
	if v.State != want {
		s.Fatalf("the job is %s, want %s: %s", v.State, want, v.Error)
	}
	return v
}

func (s site) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting until %s", what)
		}
	}
}

type listed struct {
	Jobs   []job
	Next   int64
	Counts map[state]int64
}

func (s site) list(query string) (page listed, names string) {
	s.Helper()
	s.decode(s.call(http.StatusOK, "GET /api/jobs?"+query, ""), &page)
	for _, j := range page.Jobs {
		names += " " + j.Name
	}
	return page, strings.TrimSpace(names)
}

// occupy takes the budget's turn for work of a size, so that jobs stay queued.
func (s site) occupy(sizes ...int64) (release func()) {
	var leaves []func()
	for _, size := range sizes {
		_, leave, err := s.budget.Wait(s.Context(), size)
		must(s, err)
		leaves = append(leaves, leave)
	}
	return func() {
		for _, leave := range leaves {
			leave()
		}
	}
}

func (s site) stored() []string {
	found, err := filepath.Glob(filepath.Join(s.config.Data, "*", "*"))
	must(s, err)
	return found
}

func (s site) expectIn(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is not in %q", part, text)
		}
	}
}

func (s site) expect(got, want any) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Errorf("got %v, want %v", got, want)
	}
}
