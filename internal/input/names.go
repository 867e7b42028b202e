package input

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// macFolder is where macOS puts the metadata of the files that it zips.
const macFolder = "__MACOSX"

var (
	xmlExtensions = []string{
		".xml", ".atom", ".cxml", ".gml", ".gpx", ".kml", ".marcxml", ".nessus", ".nxml", ".opml", ".osc", ".osm",
		".rdf", ".rss", ".tcx", ".tmx", ".xbrl", ".xlf", ".xliff",
	}
	compressedExtensions = []string{".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz"}
	archiveExtensions    = []string{".zip", ".kmz", ".tar", ".tgz", ".tzst", ".tbz", ".tbz2", ".txz"}
)

// wants reports whether a file of this name, in a folder or an archive, is read.
func (o Options) wants(name string) bool {
	name = strings.ToLower(path.Base(name))
	extension := path.Ext(name)
	if slices.Contains(compressedExtensions, extension) {
		name = strings.TrimSuffix(name, extension)
		// "export.gz" does not say what it holds, and to pass over it might lose data.
		if extension = path.Ext(name); extension == "" {
			return true
		}
	}
	if slices.Contains(archiveExtensions, extension) {
		return true
	}
	if len(o.extensions()) == 0 {
		return slices.Contains(xmlExtensions, extension)
	}
	return slices.ContainsFunc(o.extensions(), func(wanted string) bool {
		return strings.HasSuffix(name, "."+strings.ToLower(strings.TrimPrefix(wanted, ".")))
	})
}

// noneWanted says that no file or member passes wants.
func (o Options) noneWanted(kind string) error {
	if len(o.extensions()) == 0 {
		return fmt.Errorf("no %s whose name ends in .xml or another usual XML extension", kind)
	}
	return fmt.Errorf("no %s whose name ends in %s", kind, strings.Join(o.extensions(), " or "))
}
