package display

import (
	"fmt"
	"io"
)

// Rows returns a writer for rows that go to a terminal. It spells the ASCII control
// characters that a document may hold as escapes, since a terminal would obey them.
func Rows(terminal io.Writer) io.Writer { return rowWriter{terminal} }

type rowWriter struct{ terminal io.Writer }

func (w rowWriter) Write(rows []byte) (int, error) {
	shown := make([]byte, 0, len(rows))
	for _, c := range rows {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			shown = fmt.Appendf(shown, `\u%04X`, c)
		} else {
			shown = append(shown, c)
		}
	}
	if _, err := w.terminal.Write(shown); err != nil {
		return 0, err
	}
	return len(rows), nil
}
