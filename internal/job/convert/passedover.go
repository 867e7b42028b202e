package convert

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/input"
)

// shownFiles are enough to see what they have in common, however many there are.
const shownFiles = 5

// Names is the start of a list of files, and its length.
type Names struct {
	First []string
	Count int64
}

func (n *Names) add(name string) {
	if n.Count++; n.Count <= shownFiles {
		n.First = append(n.First, name)
	}
}

// sharedNames are added to by the goroutine that unpacks an archive.
type sharedNames struct {
	mutex sync.Mutex
	names Names
}

func (s *sharedNames) add(name string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.names.add(name)
}

func (s *sharedNames) get() Names {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.names
}

// Listing returns the options for input.Expand with which the job's result names the files that folders left out.
func (j *Job) Listing() input.Options {
	o := j.Input
	o.PassOver = j.passedOver.add
	return o
}

// Reading returns the options for a reading of the job's files that is not a conversion,
// and the warnings about what the listing and that reading have passed over.
func (j *Job) Reading() (o input.Options, warnings func() []string) {
	passedOver := &sharedNames{names: Names{First: slices.Clone(j.passedOver.First), Count: j.passedOver.Count}}
	o = j.Input
	o.PassOver = passedOver.add
	return o, func() []string { return describePassedOver(passedOver.get()) }
}

func describePassedOver(n Names) []string {
	list, note := strings.Join(n.First, ", "), ""
	if strings.Contains(strings.ToLower(list), ".pdf") {
		note = " (a PDF is an input only if XML is attached)"
	}
	switch more := n.Count - int64(len(n.First)); {
	case n.Count == 0:
		return nil
	case n.Count == 1:
		return []string{"passed over 1 file that is not named as an input: " + list + note}
	case more > 0:
		list += " and " + humanize.Comma(more) + " more"
	}
	return []string{fmt.Sprintf("passed over %s files that are not named as inputs: %s", humanize.Comma(n.Count), list+note)}
}
