package mapfile

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/input"
)

// decodeText returns a file's text with every line ending in LF. If the bytes
// are not valid, it returns the text before the fault, and false.
func decodeText(data []byte, encoding string) (text string, valid bool) {
	reader, err := input.Text(bytes.NewReader(data), encoding)
	if err != nil {
		return "", false
	}
	decoded, err := io.ReadAll(reader)
	text = strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, err == nil
	}
	for at, c := range text {
		if c == 0 || c == utf8.RuneError && !strings.HasPrefix(text[at:], string(c)) {
			return text[:at], false
		}
	}
	return text, err == nil
}
