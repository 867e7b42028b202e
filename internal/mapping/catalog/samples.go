package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

const (
	sampleExtension   = ".xml"
	expectedExtension = ".csv"
)

// A sample is NAME.xml or NAME.VARIANT.xml, beside the map NAME.toml.
type sample struct {
	path   string
	tables []string // the path of each table's expected rows, which need not exist
	strays []string // expected rows of tables that the map does not have
}

// samplesOf finds a map's samples. Names may have dots, so a file belongs to
// the map, and then to the sample, with the longest name that it starts with.
func samplesOf(path string, m *mapfile.Map) ([]sample, error) {
	folder := filepath.Dir(path)
	name, _ := splitExtension(filepath.Base(path))
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	byExtension := map[string][]string{mapExtension: {filepath.Base(path)}}
	for _, file := range files {
		_, extension := splitExtension(file.Name())
		byExtension[extension] = append(byExtension[extension], file.Name())
	}
	var samples []sample
	for _, file := range byExtension[sampleExtension] {
		if owner(file, byExtension[mapExtension]) != name {
			continue
		}
		stem, _ := splitExtension(file)
		s := sample{path: filepath.Join(folder, file)}
		for _, table := range (destination.Options{Path: "./"}).Files(convert.Specs(m.Tables)) {
			s.tables = append(s.tables, filepath.Join(folder, stem+"."+filepath.Base(table)))
		}
		if short := name + expectedExtension; stem == name && len(s.tables) == 1 && slices.Contains(byExtension[expectedExtension], short) &&
			!slices.Contains(m.Files, filepath.Join(folder, short)) {
			s.tables[0] = filepath.Join(folder, short)
		}
		for _, rows := range byExtension[expectedExtension] {
			rowsPath := filepath.Join(folder, rows)
			if owner(rows, byExtension[sampleExtension]) == stem && owner(rows, byExtension[mapExtension]) == name &&
				!slices.Contains(s.tables, rowsPath) && !slices.Contains(m.Files, rowsPath) {
				s.strays = append(s.strays, rowsPath)
			}
		}
		samples = append(samples, s)
	}
	return samples, nil
}

// owner returns the longest stem among owners that a file's name starts with, or "".
func owner(file string, owners []string) (longest string) {
	for _, other := range owners {
		if stem, _ := splitExtension(other); len(stem) > len(longest) && strings.HasPrefix(file, stem+".") {
			longest = stem
		}
	}
	return longest
}
