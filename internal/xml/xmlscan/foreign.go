package xmlscan

import (
	"bytes"
	"regexp"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// foreignFormats are often taken for XML. Each is known by a pattern for its start.
var foreignFormats = [...]struct{ start, name, advice string }{
	{`\{\s*["}]|\[\s*([{"\[\]]|-?[\d.]+\s*[,\]])`, "JSON", "ask its source for XML, or use a tool for JSON"},
	{`OFXHEADER\s*:`, "OFX 1, which is SGML", "export it as OFX 2, which is XML"},
	{
		`<(SEC|IMS)-(DOCUMENT|HEADER)>|<SUBMISSION>\s*<ACCESSION-NUMBER>|<DOCUMENT>\s*<TYPE>[^<]*<SEQUENCE>|` +
			`-----BEGIN PRIVACY-ENHANCED MESSAGE`,
		"an EDGAR submission", "download the filing's own .xml file, or save the part between <XML> and </XML>",
	},
	{`Rar!\x1a\x07`, "a RAR archive", "unpack it first"},
	// The bytes are D0 CF 11 E0 A1 B1 1A, which a pattern reads as UTF-8.
	{`\x{fffd}{2}\x11\x{871}\x1a`, "an old Excel (.xls) or other Office file", "save it as CSV"},
}

const htmlStart = `(?is)(<!--.*?-->\s*)*<(!doctype\s+html|html)[\s>]`

// nameFormat returns a document's fault, reworded if head shows the document to be of another format.
// Only a document that has failed is looked at, since HTML that is well-formed can be read.
func nameFormat(head []byte, failed *fault.Error) *fault.Error {
	const enough = 4 << 10
	head = bytes.TrimLeft(head[:min(len(head), enough)], " \t\r\n")
	starts := func(pattern string) bool { return regexp.MustCompile(`^(?:` + pattern + `)`).Match(head) }
	for _, format := range foreignFormats {
		if starts(format.start) {
			return fault.New(fault.IllFormed, "this is not XML but %s; %s", format.name, format.advice)
		}
	}
	if failed.Kind != fault.IllFormed || !starts(htmlStart) {
		return failed
	}
	reworded := *failed
	reworded.Reason = "this is not XML but HTML, perhaps a web page saved in place of a download: " + failed.Reason
	return &reworded
}
