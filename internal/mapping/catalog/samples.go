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
	SampleExtension   = ".xml"
	expectedExtension = ".csv"
)

// Sample is NAME.xml or NAME.VARIANT.xml, beside the map NAME.toml.
type Sample struct {
	Path   string
	Tables []string // the path of each table's expected rows, which need not exist
	Strays []string // expected rows of tables that the map does not have
}

// SamplesOf finds a map's samples. Names may have dots, so a file belongs to
// the map, and then to the sample, with the longest name that it starts with.
func SamplesOf(path string, m *mapfile.Map) ([]Sample, error) {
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
	var samples []Sample
	for _, file := range byExtension[SampleExtension] {
		if owner(file, byExtension[mapExtension]) != name || slices.Contains(m.Files, filepath.Join(folder, file)) {
			continue
		}
		stem, _ := splitExtension(file)
		s := Sample{Path: filepath.Join(folder, file)}
		for _, table := range (destination.Options{Path: "./"}).Files(convert.Specs(m.Tables)) {
			s.Tables = append(s.Tables, filepath.Join(folder, stem+"."+filepath.Base(table)))
		}
		if short := name + expectedExtension; stem == name && len(s.Tables) == 1 && slices.Contains(byExtension[expectedExtension], short) &&
			!slices.Contains(m.Files, filepath.Join(folder, short)) {
			s.Tables[0] = filepath.Join(folder, short)
		}
		for _, rows := range byExtension[expectedExtension] {
			rowsPath := filepath.Join(folder, rows)
			if owner(rows, byExtension[SampleExtension]) == stem && owner(rows, byExtension[mapExtension]) == name &&
				!slices.Contains(s.Tables, rowsPath) && !slices.Contains(m.Files, rowsPath) {
				s.Strays = append(s.Strays, rowsPath)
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
