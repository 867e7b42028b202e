package input

import "strings"

// fitsLabel reports whether a later document of the same file, which declares the
// label, is read right in this encoding. No label means UTF-8.
func (c charset) fitsLabel(label string) bool {
	if c.isWide() { // or the declaration could not have been read
		return true
	}
	if label == "" {
		return c.isUTF8()
	}
	declared, err := charsetNamed(label, charset{})
	if declared.isWide() { // in single bytes, that means UTF-8
		return c.isUTF8()
	}
	return err == nil && declared.encoding == c.encoding
}

// isWide reports whether the encoding is UTF-16 or UTF-32.
func (c charset) isWide() bool {
	if c.isUTF8() {
		return false
	}
	text, _ := c.encoding.NewEncoder().String("<")
	return strings.Contains(text, "\x00")
}

// labelTest returns Document.FitsLabel for a text in the given encoding.
func (o Options) labelTest(c charset) func(label string) bool {
	if o.Encoding != "" {
		return nil
	}
	return c.fitsLabel
}
