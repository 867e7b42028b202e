package design

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestRequestsNeedTheTokenTheHostAndTheOrigin(t *testing.T) {
	c := newClient(t, "in.xml", small)
	save := mapFile{Name: "a.toml", Text: items}
	c.refused(http.StatusUnauthorized, "GET /api/outline", "", "Authorization", "")
	c.refused(http.StatusUnauthorized, "POST /api/save", save, "Authorization", "Bearer another")
	c.refused(http.StatusForbidden, "POST /api/save", save, "Sec-Fetch-Site", "cross-site")
	c.refused(http.StatusForbidden, "POST /api/save", save, "Host", "other.example")
	if c.server.has("a.toml") {
		t.Error("the map was saved")
	}
}

func TestAMapNamesOnlyFilesOfItsFolder(t *testing.T) {
	const codes = "k,v\na,found\n"
	c := newClient(t, "in.xml", small, "codes.csv", codes, "../codes.csv", codes, "../base.toml", items)
	withLookup := func(file string) string {
		return items + "V = \"lookup('c', @sku)\"\n[lookups.c]\nkey = 'k'\nvalue = 'v'\nfile = " + strconv.Quote(file)
	}
	if p := c.preview(withLookup("codes.csv")); len(p.Tables) != 1 || *p.Tables[0].Rows[0][2] != "found" {
		t.Errorf("a file of the folder is not read: %+v", p)
	}
	outside := filepath.Join(c.folder, "../codes.csv")
	texts := []string{
		withLookup("../codes.csv"), withLookup(outside),
		"extends = '../base.toml'", "include = ['../base.toml']\n" + items,
	}
	if os.Symlink(outside, filepath.Join(c.folder, "link.csv")) == nil {
		texts = append(texts, withLookup("link.csv"))
	}
	for _, text := range texts {
		p := c.preview(text)
		if len(p.Tables) > 0 || !strings.Contains(p.Faults[0].Message, "only files in the map's folder") {
			t.Errorf("%s\ngave %+v", text, p)
		}
		c.refused(http.StatusUnprocessableEntity, "POST /api/run", runRequest{Text: text, Format: "csv"})
	}
}

func TestASchemaNamesOnlyFilesOfTheFolder(t *testing.T) {
	const start = `<schema xmlns="http://www.w3.org/2001/XMLSchema">`
	const part = start + `<element name="Note" type="string"/></schema>`
	c := newClient(t)
	c.write("part.xsd", part)
	c.write("../part.xsd", part)
	request := func(location string) startRequest {
		return startRequest{"schema", "a.xsd", start + `<include schemaLocation="` + location + `"/></schema>`}
	}
	if text := c.refused(http.StatusOK, "POST /api/start", request("part.xsd")); !strings.Contains(text, "/Note") {
		t.Errorf("the draft is %s", text)
	}
	c.refused(http.StatusUnprocessableEntity, "POST /api/start", request("../part.xsd"))
}

func TestNamesFromThePageStayInTheFolder(t *testing.T) {
	c := newClient(t, "in.xml", small, "../other.toml", "kept")
	outside := filepath.Join(c.folder, "../other.toml")
	for _, name := range []string{"../other.toml", outside, `..\other.toml`, "sub/a.toml", "in.xml", ".toml", ""} {
		for _, route := range []string{"save", "map", "test", "command"} {
			c.refused(http.StatusBadRequest, "POST /api/"+route, mapFile{name, items, versionOf([]byte("kept"))})
		}
	}
	if os.Symlink(outside, filepath.Join(c.folder, "link.toml")) == nil {
		for _, route := range []string{"save", "map"} {
			c.refused(http.StatusUnprocessableEntity, "POST /api/"+route,
				mapFile{"link.toml", "", versionOf([]byte("kept"))})
		}
	}
	c.refused(http.StatusNotFound, "POST /api/example", nameRequest{"../examples/orders"})
	s := ask[session](c, "POST /api/upload?name="+url.QueryEscape("../../other.toml"), small)
	c.run(items, "csv")
	c.refused(http.StatusNotFound, "GET /api/run/files/"+url.PathEscape(outside), "")
	if s.Files[0].Name != "other.toml" || c.read("../other.toml") != "kept" {
		t.Errorf("the upload is %v, and the file outside has %q", s.Files, c.read("../other.toml"))
	}
}

func TestSavingNeverOverwritesAChangeOnDisk(t *testing.T) {
	c := newClient(t, "in.xml", small, "a.toml", "\uFEFF# one\r\n")
	opened := ask[mapFile](c, "POST /api/map", nameRequest{"a.toml"})
	c.refused(http.StatusConflict, "POST /api/save", mapFile{"a.toml", "new", ""})
	saved := ask[mapFile](c, "POST /api/save", mapFile{"a.toml", opened.Text + "# two\n", opened.Version})
	if got := c.read("a.toml"); got != "\uFEFF# one\r\n# two\r\n" {
		t.Errorf("the file has %q", got)
	}
	saved = ask[mapFile](c, "POST /api/save", saved)
	c.write("a.toml", "# theirs")
	if c.refused(http.StatusConflict, "POST /api/save", saved); c.read("a.toml") != "# theirs" {
		t.Error("the change is lost")
	}
}

func TestCommandLinesKeepNamesAsText(t *testing.T) {
	words := []string{"-m", "a b.toml", "--member=*.xml", asOperand("-x"), "it's $(x)’", "~", ""}
	for system, want := range map[string]string{
		"linux":   `xmlrows -m 'a b.toml' '--member=*.xml' ./-x 'it'\''s $(x)’' '~' ''`,
		"windows": `xmlrows -m 'a b.toml' '--member=*.xml' ./-x 'it''s $(x)’’' '~' ''`,
	} {
		if got := commandLine(system, words...); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
