package convert

import (
	"bytes"
	"fmt"
	"io"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
)

// ParseDTD reads the bytes of a DTD file for Job.DTD.
func ParseDTD(name string, data []byte) (*dtd.External, error) {
	reader, err := input.Text(bytes.NewReader(data), dtd.DeclaredEncoding(data))
	if err == nil {
		data, err = io.ReadAll(reader)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return dtd.LoadExternal(name, data)
}
