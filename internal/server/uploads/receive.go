package uploads

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/xmlrows/xmlrows/internal/server/guard"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

const (
	maxNameBytes = 1024    // a file name of 255 characters
	maxSentMap   = 8 << 20 // far more than a map of a workbook's 16,384 columns
	// stallTimeout frees the place of an upload whose sender has gone without a word.
	stallTimeout = 2 * time.Minute
)

// createJob answers once the upload and its job are on the disk.
func (s *Service) createJob(w http.ResponseWriter, r *http.Request) error {
	query, err := queryOf(r)
	if err != nil {
		return err
	}
	j := job{ID: rand.Text(), Name: query.Get("name"), Owner: guard.UserOf(r).Name, State: queued}
	query.Del("name")
	if err := s.settle(&j, query); err != nil {
		return err
	}
	mediaType, form, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	isForm := mediaType == "multipart/form-data"
	if limit := s.config.Limits.Upload; r.ContentLength > limit && (!isForm || r.ContentLength-limit > maxSentMap) {
		return s.errTooLarge()
	}
	place, err := s.takePlace(max(r.ContentLength, 0))
	if err != nil {
		return err
	}
	defer place.leave()

	body := io.Reader(&patientReader{r.Body, http.NewResponseController(w)})
	err = os.Mkdir(s.folder.upload(j.ID, ""), private)
	if err == nil && isForm {
		err = s.receiveForm(&j, place, newFormReader(body, form["boundary"]), guard.UserOf(r))
	} else if err == nil {
		err = s.receiveFile(&j, place, body)
	}
	if err == nil {
		err = s.accept(&j)
	}
	if err != nil {
		s.logFailure(s.folder.removeUpload(j.ID))
		return err
	}
	w.Header().Set("Location", "/api/jobs/"+j.ID)
	return answer(w, http.StatusAccepted, s.view(j))
}

func (s *Service) accept(j *job) error {
	if j.Size == 0 {
		return badRequestf("the file is empty or missing")
	}
	if err := syncWithParent(s.folder.upload(j.ID, "")); err != nil {
		return err
	}
	j.Created = now()
	if err := s.history.add(*j); err != nil {
		return err
	}
	s.start(*j)
	return nil
}

func (s *Service) receiveFile(j *job, place *place, body io.Reader) error {
	if len(j.Name) > maxNameBytes {
		return badRequestf("the file's name is longer than %d bytes", maxNameBytes)
	}
	// The name is only ever shown, and tells CSV from XML. No path is made from it.
	j.Name = cmp.Or(display.Text(j.Name[strings.LastIndexAny(j.Name, `/\`)+1:]), "upload")
	return writeDurably(s.folder.upload(j.ID, uploadName), func(file io.Writer) (err error) {
		j.Size, err = place.fill(file, senderReader{body})
		return err
	})
}

// receiveForm takes a part named file and, from the operator, one named map.
func (s *Service) receiveForm(j *job, place *place, form *multipart.Reader, user guard.User) error {
	for hasFile := false; ; {
		part, err := form.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a wrapped one is a form that is cut off
			return nil
		case err != nil:
			return errBrokenUpload
		case part.FormName() == "file" && !hasFile:
			hasFile, j.Name = true, cmp.Or(j.Name, part.FileName())
			err = s.receiveFile(j, place, part)
		case part.FormName() != "map" || j.SentMap:
			return badRequestf(`a form has one part named "file" and at most one named "map"; options go in the query`)
		case !user.IsOperator:
			return refusef(http.StatusForbidden, "only the operator can send a map; choose one by its name")
		default:
			err = s.receiveMap(j, part)
		}
		if err != nil {
			return err
		}
	}
}

func (s *Service) receiveMap(j *job, text io.Reader) error {
	if j.Map != "" || j.Infer {
		return badRequestf("send a map or choose one, not both")
	}
	j.SentMap = true
	err := writeDurably(s.folder.upload(j.ID, sentMapName), func(file io.Writer) error {
		n, err := io.Copy(file, io.LimitReader(senderReader{text}, maxSentMap+1))
		if n > maxSentMap {
			return refusef(http.StatusRequestEntityTooLarge, "the map is larger than %d MiB", maxSentMap>>20)
		}
		return err
	})
	if err != nil {
		return err
	}
	if _, err := s.loadSentMap(*j); err != nil {
		return badRequestf("%s", s.explain(j.ID, err))
	}
	return nil
}

var errBrokenUpload = badRequestf("the upload broke off or is malformed, and nothing of it was kept; send it again")

// newFormReader gives io.EOF only after the final boundary. Package multipart also gives it
// for a form that is cut off between two parts, so the body ends in a line break and an error.
func newFormReader(body io.Reader, boundary string) *multipart.Reader {
	return multipart.NewReader(io.MultiReader(body, strings.NewReader("\r\n"), brokenReader{}), boundary)
}

type brokenReader struct{}

func (brokenReader) Read([]byte) (int, error) { return 0, errBrokenUpload }

// A senderReader tells the sender's failures from the disk's.
type senderReader struct{ io.Reader }

func (s senderReader) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errBrokenUpload
	}
	return n, err
}

// A patientReader waits for a body as long as it keeps coming.
type patientReader struct {
	body       io.Reader
	connection *http.ResponseController
}

func (p *patientReader) Read(b []byte) (int, error) {
	_ = p.connection.SetReadDeadline(time.Now().Add(stallTimeout)) // a closed connection fails the read
	return p.body.Read(b)
}
