//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3/driver"
)

// A served is one life of xmlrows serve.
type served struct {
	process *exec.Cmd
	url     string
}

const serveToken = "a-static-token"

func (y yard) serve(args ...string) served {
	args = append(strings.Fields("serve --data data --maps . --min-free 1 --listen 127.0.0.1:0"), args...)
	cmd := exec.CommandContext(y.Context(), "xmlrows", args...)
	cmd.Dir, cmd.Env = y.folder, append(os.Environ(), "XMLROWS_TOKEN="+serveToken)
	printed, err := cmd.StderrPipe()
	must(y.T, err)
	must(y.T, cmd.Start())
	line, _ := bufio.NewReader(printed).ReadString('\n')
	at := strings.Index(line, "http://")
	if at < 0 || strings.Contains(line, serveToken) {
		y.Fatalf("the server printed %q", line)
	}
	return served{cmd, strings.TrimSpace(line[at:])}
}

func (s served) call(method, path, body string) ([]byte, error) {
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+serveToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // only read
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	return answer, err
}

func (s served) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait() // it reports the kill
}

type servedJob struct{ ID, Name, State string }

// killServers uploads without a pause to servers that are killed. It returns the server that has finished
// their work, and its jobs. Those include every upload that was accepted, and may include one cut off from its answer.
func (y yard) killServers(records int, args ...string) (served, []servedJob) {
	var items strings.Builder
	for i := range records {
		fmt.Fprintf(&items, "<i>%d</i>\n", i)
	}
	accepted, sent := map[string]bool{}, 0
	for range *kills {
		s := y.serve(args...)
		delay := time.Duration(y.random.Int64N(int64(150 * time.Millisecond)))
		for n := 0; n < 10; n++ {
			sent++
			document := fmt.Sprintf("<r><g><name>u%d</name>%s</g></r>", sent, &items)
			answer, err := s.call("POST", fmt.Sprint("api/jobs?map=map&name=u", sent), document)
			if n == 0 {
				must(y.T, err)
				time.AfterFunc(delay, func() { _ = s.process.Process.Kill() })
			} else if err != nil {
				break
			}
			var j servedJob
			must(y.T, json.Unmarshal(answer, &j))
			accepted[j.ID] = true
		}
		_ = s.process.Wait() // it reports the kill
	}

	s := y.serve(args...)
	y.Cleanup(s.kill)
	var list struct{ Jobs []servedJob }
	for isBusy := true; isBusy; {
		time.Sleep(20 * time.Millisecond)
		answer, err := s.call("GET", "api/jobs?limit=1000", "")
		must(y.T, err)
		must(y.T, json.Unmarshal(answer, &list))
		for _, j := range list.Jobs {
			if j.State == "failed" {
				y.Fatalf("%s has failed", j.Name)
			}
		}
		isBusy = slices.ContainsFunc(list.Jobs, func(j servedJob) bool { return j.State != "done" })
	}
	y.Logf("%d kills, %d uploads begun, %d accepted, %d jobs", *kills, sent, len(accepted), len(list.Jobs))
	for _, j := range list.Jobs {
		delete(accepted, j.ID)
	}
	if len(accepted) > 0 {
		y.Errorf("%d accepted uploads are lost", len(accepted))
	}
	if left, _ := os.ReadDir(y.path("data/results")); len(left) != len(list.Jobs) {
		y.Errorf("%d jobs have %d folders of results", len(list.Jobs), len(left))
	}
	return s, list.Jobs
}

func TestKilledServerLosesNoUpload(t *testing.T) {
	y := newYard(t)
	const records = 30_000
	s, jobs := y.killServers(records)
	for _, j := range jobs {
		var want strings.Builder
		for i := range records {
			fmt.Fprintf(&want, "%s,%d\n", j.Name, i)
		}
		got, err := s.call("GET", "api/jobs/"+j.ID+"/tables/t.csv", "")
		if must(t, err); string(got) != "file,n\n"+want.String() {
			t.Errorf("%s has the wrong rows", j.Name)
		}
	}
}

func TestKilledServerLoadsEachUploadOnce(t *testing.T) {
	y := newYard(t)
	const records = 2000
	_, jobs := y.killServers(records, "--database", "rows.sqlite")
	db, err := driver.Open(y.path("rows.sqlite"))
	must(t, err)
	var whole, all int
	const query = "SELECT sum(n = ?), count(*) FROM (SELECT count(*) AS n FROM map_t GROUP BY file)"
	must(t, db.QueryRow(query, records).Scan(&whole, &all))
	must(t, db.Close())
	if whole != len(jobs) || all != len(jobs) {
		t.Errorf("%d jobs gave rows of %d files, of which %d are there once and whole", len(jobs), all, whole)
	}
}
