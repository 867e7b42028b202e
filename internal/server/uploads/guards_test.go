package uploads

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"mime"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryRouteNeedsAToken(t *testing.T) {
	s := newSite(t)
	s.token = "not-a-token"
	for pattern := range s.routes() {
		s.call(http.StatusUnauthorized, pattern, "")
	}
	s.call(http.StatusOK, "GET /healthz", "")
}

func TestHoldersSeeOnlyTheirOwnJobs(t *testing.T) {
	s := newSite(t)
	ann, bo := s.holder("ann"), s.holder("bo")
	anns, operators := ann.upload("name=anns", orders("1")), s.upload("name=operators", orders("1"))
	ann.await(anns, done)
	for pattern := range s.routes() {
		if strings.Contains(pattern, "{id}") {
			for _, id := range []string{anns, operators} {
				line := strings.NewReplacer("{id}", id, "{file...}", "items.csv").Replace(pattern)
				bo.call(http.StatusNotFound, line, "")
			}
		} else if strings.Contains(pattern, "/tokens") {
			bo.call(http.StatusForbidden, pattern, "")
		}
	}
	page, names := bo.list("q=ann")
	s.expect([]any{names, page.Counts[done]}, "[ 0]")
	_, names = ann.list("")
	s.expect(names, "anns")
	page, names = ann.list("state=done")
	s.expect([]any{names, page.Counts}, "[anns map[cancelled:0 done:1 failed:0 queued:0 running:0]]")
	_, names = s.list("")
	s.expect(names, "operators anns")
}

func TestTokensAreStoredHashedAndCanBeRevoked(t *testing.T) {
	s := newSite(t)
	ann := s.holder("ann")
	s.call(http.StatusConflict, "POST /api/tokens?name=ann", "")
	s.call(http.StatusBadRequest, "POST /api/tokens?name=", "")
	s.expect(strings.Contains(s.call(http.StatusOK, "GET /api/tokens", ""), ann.token), false)
	s.shutDown()
	stored, err := os.ReadFile(s.folder.history())
	must(t, err)
	s.expect(bytes.Contains(stored, []byte(ann.token)), false)
	s.expect(bytes.Contains(stored, hashOf(ann.token)), true)

	s = openSite(t, s.config)
	ann.url = s.url
	ann.call(http.StatusOK, "GET /api/jobs", "")
	s.call(http.StatusNoContent, "DELETE /api/tokens/ann", "")
	ann.call(http.StatusUnauthorized, "GET /api/jobs", "")
	s.call(http.StatusNotFound, "DELETE /api/tokens/ann", "")
}

func TestOnlyTheOperatorSendsMaps(t *testing.T) {
	s := newSite(t)
	ann := s.holder("ann")
	own := strings.Replace(ordersMap, "Sku =", "Code =", 1)
	ann.form(http.StatusForbidden, "file", orders("1"), "map", own)
	s.expectIn(s.form(http.StatusBadRequest, "map", "[loops", "file", orders("1")), "map.toml:1")
	s.form(http.StatusBadRequest, "map", own)
	s.form(http.StatusBadRequest, "file", orders("1"), "file", orders("2"))
	s.expect(s.stored(), "[]")
	s.expect(ann.await(s.idIn(ann.form(http.StatusAccepted, "file", orders("1"))), done).Name, "file.xml")
	j := s.await(s.idIn(s.form(http.StatusAccepted, "map", own, "file", orders("1"))), done)
	s.expect(j.Tables[0].Columns, "[Code Qty]")
}

func TestMapsOpenNothingOutsideTheirFolder(t *testing.T) {
	s := newSite(t)
	withLookup := func(file string) string {
		return ordersMap + "Name = \"lookup('names', @sku)\"\n" +
			"[lookups.names]\nfile = '" + file + "'\nkey = 'k'\nvalue = 'v'\n"
	}
	for _, folder := range []string{s.maps, filepath.Dir(s.maps), s.config.Data} {
		must(t, os.WriteFile(filepath.Join(folder, "names.csv"), []byte("k,v\ns1,Bolt\n"), 0o666))
	}
	try := func(file string, want state) jobView {
		must(t, os.WriteFile(filepath.Join(s.maps, "orders.toml"), []byte(withLookup(file)), 0o666))
		return s.await(s.upload("map=orders", orders("1")), want)
	}
	s.expect(try("names.csv", done).Tables[0].FirstRows, "[[s1 1 Bolt]]")
	s.expectIn(try("../names.csv", failed).Error, "maps/orders.toml", "outside the map's folder")
	s.expectIn(s.form(http.StatusBadRequest, "map", withLookup("../../names.csv"), "file", orders("1")), "names.csv")
}

func TestSchemasAndIncludesAreConfinedToo(t *testing.T) {
	s := newSite(t)
	schema := func(content string) string {
		return `<schema xmlns="http://www.w3.org/2001/XMLSchema">` + content + "</schema>"
	}
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(s.maps, name), []byte(text), 0o666)) }
	for _, folder := range []string{"", "../"} {
		write(folder+"orders.xsd", schema(`<element name="Orders"/>`))
		write(folder+"groups.toml", "[groups.g]\nA = '@a'\n")
		write("including.xsd", schema(`<include schemaLocation="`+folder+`orders.xsd"/>`))
		for _, key := range []string{
			"xsd = '" + folder + "orders.xsd'", "xsd = 'including.xsd'", "include = ['" + folder + "groups.toml']",
		} {
			write("orders.toml", key+"\n"+ordersMap)
			if id := s.upload("map=orders", orders("1")); folder == "" {
				s.await(id, done)
			} else {
				s.expectIn(s.await(id, failed).Error, "outside the map's folder")
			}
		}
	}
}

func TestNamesAndValuesStayText(t *testing.T) {
	s := newSite(t)
	name := "../dir\\\"a\r\nX-Set: 1;<b>é.xml"
	j := s.await(s.upload("map=orders&name="+url.QueryEscape(name), `<Orders><Item sku="=1+1"/></Orders>`), done)
	s.expect(strings.ContainsAny(j.Name, "/\r\n"), false)
	response, content := s.send("GET /api/jobs/"+j.ID+"/tables/items.csv", "", nil)
	s.expect(content, "Sku,Qty\n'=1+1,\n")
	s.expectIn(strings.Join(j.Warnings, "\n"), "1 cell got a leading '")
	kind, parameters, err := mime.ParseMediaType(response.Header.Get("Content-Disposition"))
	must(t, err)
	s.expect([]any{kind, len(parameters), response.Header.Get("X-Set")}, "[attachment 1 ]")
	s.expect(strings.HasSuffix(parameters["filename"], "_b_é-items.csv"), true)
}

func TestServerFaultsGoOnlyToTheLog(t *testing.T) {
	s := newSite(t)
	release := s.occupy(1, 1)
	id := s.upload("", orders("1"))
	must(t, s.folder.removeUpload(id))
	release()
	s.expect(s.await(id, failed).Error, serverFault)
}

// begin sends the head of an upload and the start of its body.
func (s site) begin(length int, start string) net.Conn {
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	must(s, err)
	s.Cleanup(func() { _ = connection.Close() })
	const head = "POST /api/jobs HTTP/1.1\r\nHost: localhost\r\n" +
		"Authorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
	_, err = fmt.Fprintf(connection, head, s.token, length, start)
	must(s, err)
	return connection
}

func (s site) statusOn(connection net.Conn) string {
	line := make([]byte, len("HTTP/1.1 200"))
	_, err := io.ReadFull(connection, line)
	must(s, err)
	return string(line[len("HTTP/1.1 "):])
}

func TestBrokenUploadLeavesNothing(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Limits.Queue = 1 })
	connection := s.begin(1000, orders("1"))
	s.eventually("the upload has begun", func() bool { return len(s.stored()) == 1 })
	s.call(http.StatusTooManyRequests, "POST /api/jobs", orders("1"))
	must(t, connection.(*net.TCPConn).CloseWrite())
	s.expect(s.statusOn(connection), http.StatusBadRequest)

	s.call(http.StatusBadRequest, "POST /api/jobs", "")
	const part = "--b\r\nContent-Disposition: form-data; name=file\r\n\r\n<r/>"
	for _, cutOff := range []string{part, part + "\r\n--b\r\n"} {
		response, _ := s.send("POST /api/jobs", "multipart/form-data; boundary=b", strings.NewReader(cutOff))
		s.expect(response.StatusCode, http.StatusBadRequest)
	}
	_, names := s.list("")
	s.expect([]any{names, s.stored()}, "[ []]")
	s.await(s.upload("", orders("1")), done)
}

func TestUploadSizeIsLimited(t *testing.T) {
	document := orders("1")
	s := newSite(t, func(c *Config) { c.Limits.Upload = int64(len(document)) })
	s.expect(s.statusOn(s.begin(1<<30, "")), http.StatusRequestEntityTooLarge) // before any of the body
	response, text := s.send("POST /api/jobs", "", io.MultiReader(strings.NewReader(document+" ")))
	s.expect(response.StatusCode, http.StatusRequestEntityTooLarge)
	s.expectIn(text, fmt.Sprint(len(document), " B"))
	s.form(http.StatusRequestEntityTooLarge, "file", document+" ")
	s.expect(s.stored(), "[]")
	s.await(s.upload("", document), done)
}

func TestUnpackedSizeIsLimited(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Limits.Unpacked = 1_000_000 })
	member := orders(slices.Repeat([]string{"1"}, 15_000)...)
	s.await(s.upload("name=a.zip", zipped(t, "a.xml", member)), done)
	three := zipped(t, "a.xml", member, "b.xml", member, "c.xml", member)
	for _, query := range []string{"map=orders", "", "infer=true"} {
		j := s.await(s.upload("name=a.zip&"+query, three), failed)
		s.expectIn(j.Error, "unpacks to more than 1.0 MB")
	}
}

func TestQueueLengthIsLimited(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Limits.Queue = 2 })
	bad := s.await(s.upload("", "<"), failed)
	release := s.occupy(1, 1)
	first, _ := s.upload("", orders("1")), s.upload("", orders("1"))
	response, _ := s.send("POST /api/jobs", "", strings.NewReader(orders("1")))
	s.expect([]any{response.StatusCode, response.Header.Get("Retry-After")}, "[429 10]")
	s.call(http.StatusTooManyRequests, "POST /api/jobs/"+bad.ID+"/retry", "")
	release()
	s.await(first, done)
	s.upload("", orders("1"))
}

func TestFreeDiskIsKept(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Limits.Upload = math.MaxInt64 })
	s.await(s.upload("", orders("1")), done)
	s.expect(s.statusOn(s.begin(math.MaxInt, "")), http.StatusInsufficientStorage)

	full := newSite(t, func(c *Config) { c.Limits.MinFree = math.MaxInt64 })
	full.expectIn(full.call(http.StatusInsufficientStorage, "POST /api/jobs", orders("1")), "short of disk space")
	_, err := (&place{service: full.Service}).fill(io.Discard, bytes.NewReader(make([]byte, 5<<20)))
	full.expect(err, errDiskFull)
	causes := make(chan error, 100)
	stop := full.watchDisk(&task{cancel: func(cause error) { causes <- cause }})
	defer stop()
	full.expect(<-causes, errDiskFull)
}
