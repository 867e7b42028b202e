package mapfile

import (
	"path/filepath"
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// Merged returns a map as one text that needs no other map. One that never did is returned as it is written.
func (s Source) Merged(origin Origin) (string, error) {
	a := assembler{report: &report{}, source: s}
	data, err := a.text(origin)
	if err != nil {
		return "", err
	}
	if own := parseKeys(&report{}, origin.Name, data); own.Child("extends") == nil && own.Child("include") == nil {
		return string(data), nil
	}
	root := a.assemble(origin, data)
	if root == nil {
		return "", a.err()
	}
	if _, err := a.decode(origin, root); err != nil {
		return "", err
	}
	// The text may be saved anywhere, so it names its files in full.
	inFull := func(file *mapmodel.Node) *mapmodel.Node {
		path := s.resolve(file.ValueAt.File.Name, file.Text)
		if s.FS == Disk && err == nil {
			path, err = filepath.Abs(path)
		}
		return mapmodel.String(file.Name, path)
	}
	lookups := slices.Clone(root.Child("lookups").Children())
	for i, lookup := range lookups {
		if file := lookup.Child("file"); file != nil {
			lookups[i] = with(lookup, inFull(file))
		}
	}
	if xsd := root.Child("xsd"); xsd.Is(mapmodel.KindList) {
		list := &mapmodel.Node{Name: xsd.Name, Kind: xsd.Kind}
		for _, file := range xsd.Items {
			list.Items = append(list.Items, inFull(file))
		}
		root = with(root, list)
	} else if xsd != nil {
		root = with(root, inFull(xsd))
	}
	if lookups != nil {
		root = with(root, root.Child("lookups").WithChildren(lookups))
	}
	return mapmodel.Print(root), err
}
