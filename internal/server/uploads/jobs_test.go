package uploads

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xmlrows/xmlrows/internal/job/convert"
)

// zipped returns an archive of members, which are names and contents in turn.
func zipped(t *testing.T, members ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		member, err := archive.Create(members[i])
		must(t, err)
		_, err = io.WriteString(member, members[i+1])
		must(t, err)
	}
	must(t, archive.Close())
	return packed.String()
}

func TestUploadGivesRowsAndRejects(t *testing.T) {
	s := newSite(t)
	for _, query := range []string{"name=a.xml&map=orders", "name=a.xml"} {
		id := s.upload(query, orders("3", "many", "5"))
		j := s.await(id, done)
		s.expect(j.outcome, outcome{Maps: []string{"orders"}, Rows: 2, Rejects: 1})
		s.expect(j.Tables, "[{items items.csv 18 2 [Sku Qty] [[s1 3] [s3 5]]}]")
		s.expect(s.call(http.StatusOK, "GET /api/jobs/"+id+"/tables/items.csv", ""), "Sku,Qty\ns1,3\ns3,5\n")
		for _, path := range []string{"/rejects", "/rejects.jsonl"} {
			s.expectIn(s.call(http.StatusOK, "GET /api/jobs/"+id+path, ""), `"line":3`, `"field":"Qty"`, "many")
		}
		s.expectIn(s.call(http.StatusNotFound, "GET /api/jobs/"+id+"/tables/other.csv", ""), "it has items.csv")
		s.call(http.StatusNotFound, "GET /api/jobs/"+id+"/tables/..%2Freport.json", "")
		s.expect(slices.Contains(s.stored(), s.folder.upload(id, "")), false)
	}
}

func TestFirstRowsAreThoseThatWereWritten(t *testing.T) {
	s := newSite(t)
	const tooLargeForParquet = "99999999999999999999"
	document := orders(append([]string{tooLargeForParquet}, slices.Repeat([]string{"7"}, 30_000)...)...)
	for _, format := range s.formats() {
		j := s.await(s.upload("map=orders&format="+format, document), done)
		first, rows := "s1", 30_001
		if format == "parquet" {
			first, rows = "s2", 30_000
		}
		table := j.Tables[0]
		s.expect([]any{table.FirstRows[0][0], len(table.FirstRows), table.Rows}, []any{first, previewRows, rows})
		content := s.call(http.StatusOK, "GET /api/jobs/"+j.ID+"/tables/"+table.File, "")
		s.expect(filepath.Ext(table.File), "."+format)
		if format == "jsonl" {
			s.expect(strings.Count(content, "\n"), rows)
			s.expect(strings.HasSuffix(content, "}\n"+`{"Sku":"s30001","Qty":7}`+"\n"), true)
		}
	}
}

func TestArchiveOfSeveralFormats(t *testing.T) {
	s := newSite(t)
	archive := zipped(t, "a.xml", orders("1"), "b.xml", "<Staff><P>Ann</P><P>Bo</P></Staff>", "c.xml", "<Orders><Item")
	j := s.await(s.upload("name=all.zip", archive), done)
	s.expect([]int64{j.Rows, j.Rejects, j.Tables[0].Rows + j.Tables[1].Rows}, "[3 1 3]")
	s.expect(s.call(http.StatusOK, "GET /api/jobs/"+j.ID+"/tables/orders/items.csv", ""), "Sku,Qty\ns1,1\n")
	all := s.call(http.StatusOK, "GET /api/jobs/"+j.ID+"/tables.zip", "")
	unpacked, err := zip.NewReader(strings.NewReader(all), int64(len(all)))
	must(t, err)
	for _, table := range j.Tables {
		_, err := unpacked.Open(table.File)
		must(t, err)
	}
	s.expectIn(s.await(s.upload("name=bad.zip&map=orders", zipped(t, "c.xml", "<Orders><Item")), failed).Error, "c.xml")
}

func TestRejectsComeInPages(t *testing.T) {
	s := newSite(t)
	id := s.upload("map=orders", orders(slices.Repeat([]string{"x"}, 2*rejectsPage)...))
	s.await(id, done)
	line, pages := 2, 0
	for from := ""; from != "0"; pages++ {
		var page struct {
			Rejects []convert.RejectEntry
			Next    int64
		}
		s.decode(s.call(http.StatusOK, "GET /api/jobs/"+id+"/rejects?from="+from, ""), &page)
		for _, reject := range page.Rejects {
			s.expect(reject.Line, line)
			line++
		}
		from = fmt.Sprint(page.Next)
	}
	s.expect([]int{line - 2, pages}, []int{2 * rejectsPage, 2})
	s.call(http.StatusBadRequest, "GET /api/jobs/"+id+"/rejects?from=5", "")
}

func TestListSearchesFiltersAndPages(t *testing.T) {
	s := newSite(t)
	s.await(s.upload("name="+url.QueryEscape("Mu\u0308ller.xml"), orders("1")), done)
	s.await(s.upload("name=100%25.xml", "<Orders>"), failed)
	s.await(s.upload("name=c.xml", orders("1")), done)
	for query, want := range map[string]string{
		"": "c.xml 100%.xml Mu\u0308ller.xml", "state=failed": "100%.xml", "q=%25": "100%.xml", "q=%27": "",
		"q=M%C3%9CLL": "Mu\u0308ller.xml", "q=orders&state=done&limit=1": "c.xml",
	} {
		_, names := s.list(query)
		s.expect(names, want)
	}
	first, _ := s.list("limit=2")
	last, names := s.list(fmt.Sprint("limit=2&before=", first.Next))
	s.expect([]any{names, last.Next, last.Counts[done], last.Counts[failed]}, "[Mu\u0308ller.xml 0 2 1]")
	s.call(http.StatusBadRequest, "GET /api/jobs?state=deleted", "")
	s.call(http.StatusBadRequest, "GET /api/jobs?limit=0", "")
}

func TestCancelRetryAndDelete(t *testing.T) {
	s := newSite(t)
	release := s.occupy(1, 1)
	id, other := s.upload("name=a.xml", orders("1")), s.upload("name=b.xml", orders("1"))
	path := " /api/jobs/" + id
	s.expect(s.job(id).State, queued) // detection waits for the budget too
	s.call(http.StatusConflict, "GET"+path+"/tables/items.csv", "")
	s.call(http.StatusConflict, "POST"+path+"/retry", "")
	s.expectIn(s.call(http.StatusOK, "POST"+path+"/cancel", ""), `"state":"cancelled"`)
	s.call(http.StatusNoContent, "DELETE /api/jobs/"+other, "")
	release()
	s.call(http.StatusAccepted, "POST"+path+"/retry?format=jsonl", "")
	s.expect(s.await(id, done).Tables[0].File, "items.jsonl")
	s.call(http.StatusConflict, "POST"+path+"/cancel", "")
	s.call(http.StatusConflict, "POST"+path+"/retry", "")
	s.call(http.StatusNoContent, "DELETE"+path, "")
	s.call(http.StatusNotFound, "GET"+path, "")
	s.expect(s.stored(), "[]")
}

func TestFailuresNameTheServicesOptions(t *testing.T) {
	s := newSite(t)
	cut := strings.TrimSuffix(orders("1", "2"), "</Orders>")
	j := s.await(s.upload("name=cut.xml&map=orders", cut), failed)
	s.expectIn(j.Error, "cut.xml:", "the option Salvage")
	s.call(http.StatusAccepted, "POST /api/jobs/"+j.ID+"/retry?salvage=true", "")
	j = s.await(j.ID, done)
	s.expect([]any{j.Rows, j.Error}, "[2 ]")
	s.expectIn(strings.Join(j.Warnings, "\n"), "1 file ended too soon")

	j = s.await(s.upload("", "<!DOCTYPE r SYSTEM 'r.dtd'><r>&unknown;</r>"), failed)
	s.expect(strings.Contains(j.Error, "setting") || strings.Contains(j.Error, "Options."), false)
	for query, want := range map[string]string{
		"map=ordrs": "orders", "format=pdf": "csv, xlsx", "mapp=orders": "did you mean", "encoding=none": "none",
		"set=x": "NAME=VALUE", "name=a;b": "percent-encoded", "map=../orders": "no map named",
	} {
		s.expectIn(s.call(http.StatusBadRequest, "POST /api/jobs?"+query, orders("1")), want)
	}
}

func TestOldJobsExpire(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Keep = time.Millisecond })
	release := s.occupy(1 << 30)
	defer release()
	s.upload("name=waits", strings.Repeat("\x00", 2<<20))
	s.upload("name=done", orders("1"))
	s.upload("name=failed", "<")
	s.eventually("only the queued job is left", func() bool {
		_, names := s.list("")
		return names == "waits" && len(s.stored()) == 1
	})
}

func TestSmallJobPassesTwelveLargeOnes(t *testing.T) {
	s := newSite(t)
	release := s.occupy(1 << 30)
	defer release()
	for range 12 {
		s.upload("name=large.gz", strings.Repeat("\x00", 2<<20)) // not text, so it is taken to be compressed
	}
	s.await(s.upload("name=small.xml", orders("1")), done)
	page, _ := s.list("")
	s.expect(page.Counts[queued], 12)
}
