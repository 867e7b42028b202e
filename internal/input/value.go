package input

import (
	"bufio"
	"bytes"
	"io"
)

// DecodeValue returns bytes that stood inside a value as text. Their encoding is the named one, or else
// what a byte-order mark or an XML declaration says, or else UTF-8, which is not checked.
func DecodeValue(data []byte, name string) ([]byte, error) {
	look := func(n int) []byte { return data[:min(n, len(data))] }
	c, err := Options{Encoding: name}.xmlEncoding(look)
	switch {
	case err != nil:
		return nil, err
	case c.isUTF8():
		return data[c.mark:], nil
	}
	return io.ReadAll(c.decode(bufio.NewReader(bytes.NewReader(data))))
}
