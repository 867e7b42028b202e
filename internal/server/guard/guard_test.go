package guard_test

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xmlrows/xmlrows/internal/server/guard"
)

const operator = "the operator; static"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start serves a handler that names its user.
func start(t *testing.T, c guard.Config) *guard.Server {
	t.Helper()
	c.Listen, c.Token = "127.0.0.1:0", operator
	c.Lookup = func(_ context.Context, token string) (string, bool) { return "ann", token == "anns-token" }
	s, err := guard.Listen(c)
	must(t, err)
	ended := make(chan error)
	go func() {
		ended <- s.Serve(t.Context(), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprint(w, guard.UserOf(r))
		}))
	}()
	t.Cleanup(func() { must(t, <-ended) })
	return s
}

type answer struct {
	status int
	header http.Header
	body   string
}

func ask(t *testing.T, through *http.Transport, method, url string, headers ...string) answer {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	must(t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host, r.Close = r.Header.Get("Host"), true
	response, err := through.RoundTrip(r)
	must(t, err)
	body, err := io.ReadAll(response.Body)
	must(t, errors.Join(err, response.Body.Close()))
	return answer{response.StatusCode, response.Header, string(body)}
}

func TestRequestsNeedATokenOurHostAndOurSite(t *testing.T) {
	s, bearer := start(t, guard.Config{}), "Authorization: Bearer "+operator
	for name, c := range map[string]struct {
		method, path string
		headers      []string
		status       int
		body         string
	}{
		"operator":         {"POST", "api", []string{bearer}, 200, "{ true}"},
		"named token":      {"GET", "api", []string{"Authorization: bearer anns-token"}, 200, "{ann false}"},
		"no token":         {"GET", "", nil, 401, "token"},
		"wrong token":      {"GET", "api", []string{bearer + "x"}, 401, "token"},
		"wrong link":       {"GET", "?token=", nil, 401, "token"},
		"token in a query": {"GET", "api?token=anns-token", nil, 401, "token"},
		"health":           {"GET", "healthz", nil, 200, "ok"},
		"localhost":        {"GET", "", []string{bearer, "Host: localhost:1"}, 200, "true"},
		"other host":       {"GET", "", []string{bearer, "Host: other.example"}, 403, "host name"},
		"other site":       {"POST", "api", []string{bearer, "Sec-Fetch-Site: same-site"}, 403, "other sites"},
		"other origin":     {"POST", "api", []string{bearer, "Origin: http://other.example"}, 403, "other sites"},
	} {
		got := ask(t, &http.Transport{}, c.method, s.URL()+c.path, c.headers...)
		if got.status != c.status || !strings.Contains(got.body, c.body) {
			t.Errorf("%s: %d %s", name, got.status, got.body)
		}
		if !strings.Contains(got.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: the headers are %v", name, got.header)
		}
	}
}

func TestLinkBecomesACookie(t *testing.T) {
	s, plain := start(t, guard.Config{}), &http.Transport{}
	once := s.OneTimeLink()
	for _, link := range []string{s.Link(), s.Link(), once} {
		got := ask(t, plain, "GET", link+"&q=a")
		cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
		must(t, err)
		if !cookie.HttpOnly || got.header.Get("Location") != "/?q=a" {
			t.Errorf("the link gives %v", got.header)
		}
		if got := ask(t, plain, "GET", s.URL(), "Cookie: "+cookie.Name+"="+cookie.Value); got.body != "{ true}" {
			t.Errorf("the cookie gives %q", got.body)
		}
	}
	if got := ask(t, plain, "GET", once); got.status != http.StatusUnauthorized {
		t.Errorf("a one-time link gives %d the second time", got.status)
	}
}

func TestUnsafeSettingsAreRefusedBeforeListening(t *testing.T) {
	if _, err := guard.Listen(guard.Config{Listen: ":0"}); !errors.Is(err, guard.ErrExposed) {
		t.Errorf("all addresses without TLS give %v", err)
	}
	for _, c := range []guard.Config{{Token: "short"}, {ProxyURL: "rows.example"}, {CertFile: "missing.pem"}} {
		c.Listen = "127.0.0.1:0"
		if _, err := guard.Listen(c); err == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
}

func TestProxyAndCertificateNameTheHost(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), DNSNames: []string{"rows.example"}, NotAfter: time.Now().Add(time.Hour),
	}
	certificate, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	text = append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...)
	file := filepath.Join(t.TempDir(), "tls.pem")
	must(t, os.WriteFile(file, text, 0o600))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(text)
	through := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "rows.example"}}

	for scheme, c := range map[string]guard.Config{
		"http://":  {ProxyURL: "https://rows.example"},
		"https://": {CertFile: file, KeyFile: file},
	} {
		link := scheme + start(t, c).Addr().String() + "/?token=anns-token"
		if got := ask(t, through, "GET", link, "Host: rows.example"); !strings.Contains(got.header.Get("Set-Cookie"), "Secure") {
			t.Errorf("%s: its own name gives %d %v", scheme, got.status, got.header)
		}
		if got := ask(t, through, "GET", link, "Host: other.example"); got.status != http.StatusForbidden {
			t.Errorf("%s: another name gives %d", scheme, got.status)
		}
	}
}
