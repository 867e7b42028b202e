package uploads

import (
	"archive/zip"
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"math"
	"mime"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/xmlrows/xmlrows/internal/output/destination"
)

// rejectsPage keeps an answer to a few MB, as a reject has up to 64 KB of XML.
const rejectsPage = 25

var mediaTypes = map[string]string{
	".csv":     "text/csv; charset=utf-8",
	".tsv":     "text/tab-separated-values; charset=utf-8",
	".jsonl":   "application/jsonl",
	".parquet": "application/vnd.apache.parquet",
	".xlsx":    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	".zip":     "application/zip",
}

func (s *Service) withResults(next func(http.ResponseWriter, *http.Request, job) error) handler {
	return s.withJob(func(w http.ResponseWriter, r *http.Request, j job) error {
		if j.State != done {
			return refusef(http.StatusConflict, "the job has no results, since it is %s", j.State)
		}
		return next(w, r, j)
	})
}

// offerAs names a download after its upload: items.csv of orders.xml.gz is orders-items.csv.
func offerAs(w http.ResponseWriter, j job, file string) {
	const longestStem = 100
	stem := strings.TrimSuffix(j.Name, path.Ext(j.Name))
	stem = strings.TrimSuffix(stem, ".xml")
	stem = strings.ToValidUTF8(stem[:min(len(stem), longestStem)], "")
	name := destination.FolderName(stem + "-" + strings.TrimSuffix(file, path.Ext(file)))
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": name + path.Ext(file)})
	w.Header().Set("Content-Disposition", disposition)
	w.Header().Set("Content-Type", mediaTypes[path.Ext(file)])
}

func (s *Service) download(w http.ResponseWriter, r *http.Request, j job, folder, name string) error {
	file, err := os.Open(s.folder.result(j.ID, path.Join(folder, name)))
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	offerAs(w, j, name)
	http.ServeContent(w, r, "", j.Finished, file)
	return nil
}

// tableFiles lists what can be downloaded. A name from a request is only ever compared with these.
func (s *Service) tableFiles(j job) (files []string, err error) {
	if j.Format == databaseFormat {
		return nil, refusef(http.StatusNotFound, "the job's rows went to a database, so it has no files")
	}
	r, err := s.readReport(j)
	if err != nil {
		return nil, err
	}
	for _, table := range r.Tables {
		files = append(files, table.File)
	}
	return slices.Compact(files), nil
}

func (s *Service) downloadTable(w http.ResponseWriter, r *http.Request, j job) error {
	files, err := s.tableFiles(j)
	if err != nil {
		return err
	}
	at := slices.Index(files, r.PathValue("file"))
	if at < 0 {
		return refusef(http.StatusNotFound, "the job has no such file; it has %s", strings.Join(files, ", "))
	}
	return s.download(w, r, j, tablesName, files[at])
}

func (s *Service) downloadTables(w http.ResponseWriter, _ *http.Request, j job) error {
	if _, err := s.tableFiles(j); err != nil {
		return err
	}
	offerAs(w, j, "tables.zip")
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	if archive.AddFS(os.DirFS(s.folder.result(j.ID, tablesName))) != nil || archive.Close() != nil {
		panic(http.ErrAbortHandler) // so that the client does not take a part for the whole
	}
	return nil
}

func (s *Service) downloadRejects(w http.ResponseWriter, r *http.Request, j job) error {
	return s.download(w, r, j, "", rejectsName)
}

// listRejects pages by the offset in the file, so that the last page is as quick as the first.
func (s *Service) listRejects(w http.ResponseWriter, r *http.Request, j job) error {
	offset, err := number(r.URL.Query(), "from", 0, math.MaxInt64)
	if err != nil {
		return err
	}
	file, err := os.Open(s.folder.result(j.ID, rejectsName))
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	page := struct {
		Rejects []json.RawMessage `json:"rejects"`
		Next    int64             `json:"next,omitempty"`
	}{Rejects: []json.RawMessage{}}
	for lines := bufio.NewReader(io.NewSectionReader(file, offset, math.MaxInt64-offset)); ; {
		line, err := lines.ReadBytes('\n')
		switch {
		case errors.Is(err, io.EOF):
			return answer(w, http.StatusOK, page)
		case err != nil:
			return err
		case !json.Valid(line):
			return badRequestf(`"from" is the "next" of the page before`)
		case len(page.Rejects) == rejectsPage:
			page.Next = offset
			return answer(w, http.StatusOK, page)
		}
		page.Rejects = append(page.Rejects, line)
		offset += int64(len(line))
	}
}
