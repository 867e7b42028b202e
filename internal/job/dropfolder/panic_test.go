package dropfolder

import (
	"strings"
	"testing"
)

func TestPanicFailsOnlyItsFile(t *testing.T) {
	s := newSite(t)
	s.write("in/b.xml", "second")
	s.during = func() error {
		s.during = func() error { return nil }
		panic("boom")
	}
	s.pass(Summary{Failed: 1}, nil)
	if log := s.log.String(); !strings.Contains(log, "internal error: boom") || !exists(s.path("out/b.csv")) {
		t.Errorf("a.xml should fail, and b.xml be converted:\n%s", log)
	}
}
