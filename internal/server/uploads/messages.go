package uploads

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

// A refusal is an error that is written for users, with its HTTP status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refusef(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func badRequestf(format string, args ...any) error {
	return refusef(http.StatusBadRequest, format, args...)
}

const serverFault = "something went wrong on the server; its operator will find the cause in the log"

// optionNames are the options that users of the service have, as its screen labels them.
var optionNames = map[fault.Option]string{
	fault.Map:        "Map",
	fault.Infer:      "Infer",
	fault.Format:     "Format",
	fault.Encoding:   "Encoding",
	fault.Member:     "Member",
	fault.Delimiter:  "Delimiter",
	fault.HeaderLine: "Header line",
	fault.Salvage:    "Salvage",
}

var forUsers mapper.Wording = func(s mapper.Setting) string {
	name, isOffered := optionNames[s.Option]
	switch {
	case s.Option == fault.MaxMemory:
		return "the service's memory limit"
	case !isOffered:
		return "a setting of the operator's"
	case s.Value == "\t":
		return fmt.Sprintf("the option %s set to tab", name)
	case s.Value != "":
		return fmt.Sprintf("the option %s set to %q", name, s.Value)
	}
	return "the option " + name
}

// offered drops a remedy that neither users nor the operator can follow.
func offered(r *mapper.Remedy) *mapper.Remedy {
	isMissing := func(s mapper.Setting) bool { return optionNames[s.Option] == "" && s.Option != fault.MaxMemory }
	if r != nil && slices.ContainsFunc(r.Settings, isMissing) {
		return nil
	}
	return r
}

// explain words the failure of a job for its user. What concerns the server goes to the log instead.
func (s *Service) explain(id string, err error) string {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.message
	}
	if _, isMap := errors.AsType[*mapper.MapError](err); isMap { // a confined map knows no path of the server's
		return forUsers.Error(err)
	}
	failure, isDatabase := errors.AsType[*database.Error](err)
	if !isDatabase && !isServerFault(err) {
		if document, ok := errors.AsType[*mapper.DocumentError](err); ok && offered(document.Remedy) == nil {
			plain := *document
			plain.Remedy = nil
			return strings.Replace(forUsers.Error(err), forUsers.Error(document), forUsers.Error(&plain), 1)
		}
		return forUsers.Error(err)
	}
	s.config.Log.Printf("job %s failed: %v", id, err)
	switch {
	case errors.Is(err, syscall.ENOSPC):
		return errDiskFull.Error()
	case isDatabase && failure.Cause == database.BadRows:
		return "the database refused the rows, perhaps because it has them already; the operator's log has its reason"
	case isDatabase:
		return "the database's tables do not fit the map; the operator's log says how"
	}
	return serverFault
}

func isServerFault(err error) bool {
	_, isPath := errors.AsType[*fs.PathError](err)
	_, isLink := errors.AsType[*os.LinkError](err)
	_, isSystem := errors.AsType[syscall.Errno](err)
	_, isPanic := errors.AsType[*mapper.PanicError](err)
	return isPath || isLink || isSystem || isPanic
}

// rejectForUsers is explain for a reject, which has only the text of its cause.
func (s *Service) rejectForUsers(id string, r mapper.Reject) mapper.Reject {
	record := *r.RecordError
	record.Remedy = offered(record.Remedy)
	if record.Kind == mapper.Unreadable && strings.Contains(record.Reason, os.TempDir()) {
		s.config.Log.Printf("job %s: %v", id, r)
		record.Reason = serverFault
	}
	r.RecordError = &record
	return r
}

func (s *Service) logFailure(err error) {
	if err != nil {
		s.config.Log.Print(err)
	}
}

func describeUnread(u mapper.UnreadPaths) string {
	const shown = 3
	paths := strings.Join(u.Paths[:min(len(u.Paths), shown)], ", ")
	if more := len(u.Paths) - shown; more > 0 {
		paths += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("the map %s leaves values of %s unread, at %s", u.Map, u.Document, paths)
}

// notesOn words the counts that mean the tables are not simply the file's values.
func notesOn(stats mapper.Stats) (notes []string) {
	note := func(n int64, noun, rest string) {
		if n > 0 {
			notes = append(notes, humanize.Comma(n)+" "+english.PluralWord(int(n), noun, "")+" "+rest)
		}
	}
	note(stats.CutOffFiles, "file", "ended too soon, and gave only the rows that are certain")
	note(stats.SkippedDocuments, "document", "of another kind gave no rows")
	note(stats.Duplicates, "row", "repeated another and did not go into the table")
	note(stats.Guarded, "cell", "got a leading ' so that a spreadsheet takes it for text, not a formula")
	for _, blemish := range stats.Blemishes {
		notes = append(notes, "read despite a blemish: "+blemish.String())
	}
	return notes
}
