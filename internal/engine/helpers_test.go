package engine

import (
	"bytes"
	gocontext "context"
	"fmt"
	"io"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

// transcript records all that a run gives, as text.
type transcript struct {
	tables  []*tableText
	events  []string
	reasons []string
	stats   Stats
	err     error
}

type tableText struct{ rows []string }

func (*tableText) NewEncoder() output.Encoder { return lineEncoder{} }

func (t *tableText) Write(rows []byte) error {
	for row := range bytes.Lines(rows) {
		t.rows = append(t.rows, string(row[:len(row)-1]))
	}
	return nil
}

type lineEncoder struct{}

func (lineEncoder) Guarded() int64 { return 0 }

func (lineEncoder) AppendRow(dst []byte, cells [][]byte) []byte {
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, '|')
		}
		if cell == nil {
			dst = append(dst, '~')
		}
		dst = append(dst, bytes.ReplaceAll(cell, []byte("\n"), []byte(`\n`))...)
	}
	return append(dst, '\n')
}

func (t *transcript) output(p *Plan) Output {
	out := Output{
		Reject: func(e *fault.RecordError) error {
			t.events = append(t.events, fmt.Sprintf("reject %d:%d %s %s", e.Line, e.Column, e.Loop, e.XML))
			t.reasons = append(t.reasons, e.Field+": "+e.Reason)
			return nil
		},
		Warn: func(e *fault.RecordError) {
			t.events = append(t.events, fmt.Sprintf("warn %d:%d %s", e.Line, e.Column, e.Loop))
		},
	}
	for range p.tables {
		table := &tableText{}
		t.tables, out.Tables = append(t.tables, table), append(out.Tables, Table{Rows: table})
	}
	return out
}

func (t *transcript) String() string {
	var text strings.Builder
	for i, table := range t.tables {
		fmt.Fprintf(&text, "table %d:\n%s\n", i, strings.Join(table.rows, "\n"))
	}
	fmt.Fprintf(&text, "%s\nerror: %v\n", strings.Join(t.events, "\n"), t.err)
	return text.String()
}

func seekable(document string) Input {
	return Input{Name: "in.xml", Reader: strings.NewReader(document), Reread: strings.NewReader(document)}
}

func piped(document string) Input {
	return Input{Name: "in.xml", Reader: struct{ io.Reader }{strings.NewReader(document)}}
}

func transcribe(r *Runner, in Input) *transcript {
	t := &transcript{}
	t.stats, t.err = r.Run(gocontext.Background(), in, t.output(r.plan))
	return t
}

func tableOf(each string, columns ...string) spec.Loop {
	l := spec.Loop{Name: "rows", Each: spec.Expr{Text: each}}
	for _, column := range columns {
		l.Columns = append(l.Columns, spec.Column{Name: column, Value: spec.Expr{Text: column}})
	}
	return l
}

func specOf(loops ...spec.Loop) *spec.Spec { return &spec.Spec{Document: spec.Loop{Loops: loops}} }
