package fault

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

var brackets Wording = func(s Setting) string { return "[" + string(s.Option) + s.Value + "]" }

func TestWording(t *testing.T) {
	bad := New(BadEncoding, "100%% bad").Advise("try %s", Encoding.To("x"))
	record := bad.InDocument("f", 1, 2, nil).AsRecord()
	record.Path = "/Options.Encoding"
	for _, c := range []struct {
		err            error
		inGo, reworded string
	}{
		{io.EOF, "EOF", "EOF"},
		{bad, `100% bad; try Options.Encoding = "x"`, "100% bad; try [Encodingx]"},
		{
			fmt.Errorf("a: %w (b)", record),
			`a: f:1:2: /Options.Encoding: 100% bad; try Options.Encoding = "x" (b)`,
			"a: f:1:2: /Options.Encoding: 100% bad; try [Encodingx] (b)",
		},
		{
			errors.Join(Errorf("no %s", DTD.Name()), Errorf("%s: %w", Raw.Name(), bad.InDocument("f", 0, 0, bad))),
			"no Options.DTD\nOptions.Raw: f: 100% bad; try Options.Encoding = \"x\"",
			"no [DTD]\n[Raw]: f: 100% bad; try [Encodingx]",
		},
	} {
		if got := c.err.Error(); got != c.inGo {
			t.Errorf("got %q, want %q", got, c.inGo)
		}
		if got := brackets.Error(c.err); got != c.reworded {
			t.Errorf("got %q, want %q", got, c.reworded)
		}
	}
}

func TestFromKeepsTheRemedyApart(t *testing.T) {
	bad := New(BadEncoding, "bad").Advise("try %s", Encoding.Name())
	want := Error{Kind: BadEncoding, Reason: "line 2: bad", Remedy: bad.Remedy}
	if got := From(fmt.Errorf("line 2: %w", bad), Unreadable); *got != want {
		t.Errorf("got %+v", *got)
	}
	if got := From(io.EOF, Unreadable); *got != (Error{Kind: Unreadable, Reason: "EOF"}) {
		t.Errorf("got %+v", *got)
	}
}

func TestCatch(t *testing.T) {
	if err := Catch(func() error { return io.EOF }); !errors.Is(err, io.EOF) || IsPanic(err) {
		t.Errorf("got %v", err)
	}
	err := Catch(func() error { panic("boom") })
	if !IsPanic(err) || !strings.Contains(err.Error(), "boom") || !strings.Contains(err.Error(), "TestCatch") {
		t.Errorf("got %v", err)
	}
}
