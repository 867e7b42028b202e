package display_test

import (
	"io"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/text/display"
)

func TestRowsGiveATerminalNoCommand(t *testing.T) {
	const rows, want = "é\t\x1b[2J\a\r\n", "é\t\\u001B[2J\\u0007\r\n"
	var terminal strings.Builder
	n, err := io.WriteString(display.Rows(&terminal), rows)
	if got := terminal.String(); got != want || n != len(rows) || err != nil {
		t.Errorf("got %q, %d, %v; want %q", got, n, err, want)
	}
}
