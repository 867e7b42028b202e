package detect

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func compiled(t *testing.T, tests ...Test) *Tests {
	t.Helper()
	all, fault := Compile(tests...)
	if fault != nil {
		t.Fatal(fault)
	}
	return all
}

func passing(t *testing.T, tests *Tests, document string) []int {
	t.Helper()
	head, err := ReadHead(strings.NewReader(document), nil)
	if err != nil {
		t.Fatal(err)
	}
	passed, err := tests.Passing(t.Context(), "in.xml", head)
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(passed)
	return passed
}

func TestTestsSeeTheMendedHead(t *testing.T) {
	tests := compiled(t, Test{Text: "/feed"}, Test{Text: "/feed/entry/id"}, Test{Text: "/feed/n * 2 > 5"})
	padding := strings.Repeat("<pad>x</pad>", HeadSize/10)
	for name, c := range map[string]struct {
		document string
		want     []int
	}{
		"whole":              {"<feed><entry><id/></entry><n>3</n></feed>", []int{0, 1, 2}},
		"another root":       {"<rss><entry><id/></entry></rss>", nil},
		"longer than a head": {"<feed><entry><id/></entry>" + padding + "</feed>", []int{0, 1}},
		"past the head":      {"<feed>" + padding + "<entry><id/></entry></feed>", []int{0}},
		"cut off in a tag":   {"<feed><entry><id/><ti", []int{0, 1}},
		"an unclosed tag":    {"<feed><title>a<br>b</title><entry><id/></entry></feed>", []int{0, 1}},
		"a bare ampersand":   {"<feed><title>a & b</title><entry><id/></entry></feed>", []int{0, 1}},
		"words for a number": {"<feed><n>many</n></feed>", []int{0}},
		"not XML":            {"id,name\n1,Ada\n", nil},
		"empty":              {"", nil},
	} {
		if got := passing(t, tests, c.document); !slices.Equal(got, c.want) {
			t.Errorf("%s: passes %v, want %v", name, got, c.want)
		}
	}
}

func TestEachTestHasItsOwnPrefixes(t *testing.T) {
	one, two := Test{Text: "/p:a"}, Test{Text: "/p:a"}
	one.Scope.Namespaces = map[string]string{"p": "urn:one"}
	two.Scope.Namespaces = map[string]string{"p": "urn:two"}
	tests := compiled(t, one, two)
	for want, uri := range []string{"urn:one", "urn:two"} {
		if got := passing(t, tests, `<a xmlns="`+uri+`"/>`); !slices.Equal(got, []int{want}) {
			t.Errorf("%s passes %v, want only %d", uri, got, want)
		}
	}
}

func TestAFaultNamesItsTest(t *testing.T) {
	if _, fault := Compile(Test{Text: "/a"}, Test{Text: "/a["}); fault == nil || fault.ID != 2 {
		t.Errorf("got %+v, want a fault in test 2", fault)
	}
}

func TestNewPathsAreNoticedOnce(t *testing.T) {
	tests := compiled(t, Test{Text: "/a"})
	for _, c := range []struct {
		document string
		isNew    bool
	}{{"<a><b>1</b></a>", true}, {"<a><b>2</b><b/></a>", false}, {"<a><c/></a>", true}} {
		passing(t, tests, c.document)
		if got := tests.SawNewPaths(); got != c.isNew {
			t.Errorf("%s: new paths is %v", c.document, got)
		}
	}
}

func TestReadHeadKeepsWhatCameBeforeAnError(t *testing.T) {
	broken := errors.New("broken")
	head, err := ReadHead(io.MultiReader(strings.NewReader("<a>"), iotest.ErrReader(broken)), nil)
	if string(head) != "<a>" || !errors.Is(err, broken) {
		t.Errorf("got %q, %v", head, err)
	}
}
