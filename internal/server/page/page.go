// Package page serves the screens that are built from the sources in web/.
package page

import (
	"crypto/rand"
	"embed"
	"fmt"
	"html"
	"net/http"
)

//go:embed dist
var files embed.FS

// The nonce is for the style sheets that CodeMirror makes.
const policy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

const shell = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[1]s</title>
<link rel="icon" href="/assets/icon.svg">
<link rel="stylesheet" href="/assets/%[2]s.css">
<script id="script" type="module" src="/assets/%[2]s.js" data-style-nonce="%[3]s"></script>
<body><div id="app"></div><noscript>This page needs JavaScript.</noscript></body>
</html>
`

// Handle serves a screen, "design" or "status", at / and its files under /assets/.
func Handle(mux *http.ServeMux, screen, title string) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		nonce := rand.Text()
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(policy, nonce))
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprintf(w, shell, html.EscapeString(title), screen, nonce) // the client has gone
	})
	mux.HandleFunc("GET /assets/{name}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, files, "dist/"+r.PathValue("name"))
	})
}
