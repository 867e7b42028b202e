package mapfile

import (
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	xsdload "github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
)

// loadXSD reads the schema that the key xsd names, if there is one. A list supplies its imports too.
func (a *assembler) loadXSD(n *mapmodel.Node) *validate.Schema {
	var paths []string
	for _, file := range a.fileNames(n, `["orders.xsd", "xmldsig.xsd"]`) {
		paths = append(paths, a.source.resolve(file.ValueAt.File.Name, file.Text))
	}
	if paths == nil {
		return nil
	}
	if a.source.FS == nil {
		a.addf(n.ValueAt, "cannot read the schema: %v", errNoFiles)
		return nil
	}
	schema, err := xsdload.Load(a.source.FS, paths...)
	if err != nil {
		a.addf(n.ValueAt, "cannot use the schema: %v", err)
		return nil
	}
	a.paths = append(a.paths, schema.Files...)
	return validate.New(schema)
}
