package input

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/xmlrows/xmlrows/internal/input/csvinput"
)

// macFolder is where macOS puts the metadata of the files that it zips.
const macFolder = "__MACOSX"

const signedExtension = ".p7m"

var (
	xmlExtensions = []string{
		".xml", ".atom", ".cxml", ".gml", ".gpx", ".kml", ".marcxml", ".nessus", ".nxml", ".opml", ".osc", ".osm",
		".rdf", ".rss", ".tcx", ".tmx", ".xbrl", ".xlf", ".xliff",
	}
	compressedExtensions = []string{".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz"}
	archiveExtensions    = []string{".zip", ".7z", ".kmz", ".tar", ".tgz", ".tzst", ".tbz", ".tbz2", ".txz"}
)

// wants reports whether a file of this name, in a folder or an archive, is read.
func (o Options) wants(name string) bool {
	if o.CSV != (csvinput.Options{}) {
		return mayHold(name, csvExtensions)
	}
	return mayHold(name, xmlExtensions) || isPDFName(name)
}

// wantsMember is wants for a path in an archive, which starts with a slash.
func (o Options) wantsMember(name string) bool {
	if o.Member == "" {
		return o.wants(name)
	}
	return o.namesMember(name) || isArchiveName(name) || isPDFName(name)
}

// namesMember reports whether Member is set and matches the end of a path.
func (o Options) namesMember(name string) bool {
	name, pattern := "/"+strings.TrimPrefix(name, "/"), "/"+strings.TrimPrefix(o.Member, "/")
	return o.Member != "" && (strings.HasSuffix(name, pattern) || doublestar.MatchUnvalidated("/**"+pattern, name))
}

// mayHold reports whether a name has one of the extensions, or could be a wrapping for such files.
func mayHold(name string, extensions []string) bool {
	extension, compressed := contentExtension(name)
	// "export.gz" does not say what it holds, and to pass over it might lose data.
	return compressed && extension == "" || isArchiveName(name) || slices.Contains(extensions, extension)
}

func isArchiveName(name string) bool {
	extension, _ := contentExtension(name)
	return slices.Contains(archiveExtensions, extension)
}

func isPDFName(name string) bool {
	extension, _ := contentExtension(name)
	return extension == ".pdf"
}

// contentExtension returns, in lower case, the last extension that is not one of compression or signing.
func contentExtension(name string) (extension string, compressed bool) {
	name = strings.ToLower(name)
	if compressed = slices.Contains(compressedExtensions, path.Ext(name)); compressed {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	isSigned := false
	for strings.HasSuffix(name, signedExtension) { // once for each signer
		name, isSigned = strings.TrimSuffix(name, signedExtension), true
	}
	extension = path.Ext(name)
	// Neither "invoice.2026.p7m" nor a browser's "invoice.xml (1).p7m" ends in the name of a format.
	isLetters := strings.Trim(extension, ".abcdefghijklmnopqrstuvwxyz") == ""
	if isSigned && !isLetters {
		extension = ""
	}
	return extension, compressed || isSigned
}

// noneWanted says that no file or member passes wants.
func (o Options) noneWanted(kind string) error {
	if o.CSV != (csvinput.Options{}) {
		return fmt.Errorf("no %s whose name ends in %s", kind, strings.Join(csvExtensions, " or "))
	}
	return fmt.Errorf("no %s whose name ends in .xml or another usual XML extension", kind)
}
