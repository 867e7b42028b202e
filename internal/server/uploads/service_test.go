package uploads

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/ncruces/go-sqlite3/driver"

	"github.com/xmlrows/xmlrows/mapper/database"
)

func TestOneServerToAFolder(t *testing.T) {
	s := newSite(t)
	_, err := Open(s.config)
	s.expectIn(fmt.Sprint(err), "another server is using")
}

func TestNewerHistoryIsRefused(t *testing.T) {
	s := newSite(t)
	_, err := s.history.writer.Exec("PRAGMA user_version = 2")
	must(t, err)
	s.shutDown()
	_, err = Open(s.config)
	s.expectIn(fmt.Sprint(err), "version 2")
}

func TestRestartFinishesJobsAndClearsLeftovers(t *testing.T) {
	s := newSite(t)
	halfDeleted := s.await(s.upload("", orders("1")), done).job
	halfDeleted.State = deleted
	s.occupy(1, 1)
	waiting, begun := s.upload("", orders("1")), s.job(s.upload("", orders("2"))).job
	begun.State = running
	must(t, s.history.update(begun, queued))
	must(t, s.history.update(halfDeleted, done))
	s.shutDown()
	for _, leftover := range []string{s.folder.upload(rand.Text(), ""), s.folder.result(begun.ID, "tables/half")} {
		must(t, os.MkdirAll(leftover, private))
	}
	foreign := s.folder.upload("not ours", "")
	must(t, os.Mkdir(foreign, private))

	s = openSite(t, s.config)
	s.await(waiting, done)
	s.await(begun.ID, done)
	s.eventually("only results are left", func() bool { return len(s.stored()) == 3 })
	must(t, os.Remove(foreign))
	tables, err := os.ReadDir(s.folder.result(begun.ID, tablesName))
	must(t, err)
	s.expect(len(tables), 1)
}

func TestRowsGoToADatabaseOnce(t *testing.T) {
	target := filepath.Join(t.TempDir(), "rows.sqlite")
	s := newSite(t, func(c *Config) { c.Database = &database.Sink{Target: target, IfExists: database.Append} })
	s.await(s.upload("map=orders", orders("10")), done)
	j := s.await(s.upload("", orders("1", "x", "2")), done)
	s.expect(j.Tables, "[{items  0 2 [Sku Qty] [[s1 1] [s3 2]]}]")
	s.call(http.StatusNotFound, "GET /api/jobs/"+j.ID+"/tables.zip", "")
	s.call(http.StatusBadRequest, "POST /api/jobs?format=csv", orders("1"))
	s.expectIn(s.await(s.upload("", "<Staff><P>Ann</P></Staff>"), failed).Error, "no map of this service fits")

	// This is what a crash just after the database's commit leaves.
	must(t, s.history.update(j.requeued(), done))
	must(t, os.Mkdir(s.folder.upload(j.ID, ""), private))
	must(t, os.WriteFile(s.folder.upload(j.ID, uploadName), []byte(orders("1", "x", "2")), 0o666))
	s.shutDown()
	s = openSite(t, s.config)
	s.expect(s.await(j.ID, done).Rejects, 1)

	db, err := driver.Open(target)
	must(t, err)
	var rows, total, loads int
	must(t, db.QueryRow("SELECT count(*) FROM xmlrows_loads").Scan(&loads)) // one record for all maps
	must(t, db.QueryRow("SELECT count(*), sum(Qty) FROM orders_items").Scan(&rows, &total))
	must(t, db.Close())
	s.expect([]int{rows, total, loads}, "[3 13 2]")
}

func TestJobWaitsForADatabaseThatIsAway(t *testing.T) {
	target := filepath.Join(t.TempDir(), "missing", "rows.sqlite")
	s := newSite(t, func(c *Config) { c.Database = &database.Sink{Target: target, IfExists: database.Append} })
	id := s.upload("", orders("1"))
	s.eventually("it has tried", func() bool { return s.job(id).Error != "" })
	s.expect(s.job(id).State, queued)
	s.call(http.StatusOK, "POST /api/jobs/"+id+"/cancel", "")
}
