package mapper

import (
	"io/fs"

	"github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
	"github.com/xmlrows/xmlrows/internal/sys/disk"
)

// XSD is an XML Schema 1.0. It never changes, so any number of goroutines may use it at once.
type XSD struct {
	schema    *model.Schema
	validator *validate.Schema
}

// XSDError is a fault in a schema:
//
//	Pos     struct{ File string; Line int } // Line is 0 if the file could not be read
//	Message string
type XSDError = model.Error

// LoadXSD reads the schema at the first path, and the files that it names by relative paths. It fetches
// nothing: further paths supply what is imported from an address. A faulty schema gives an [*XSDError].
func LoadXSD(paths ...string) (*XSD, error) { return LoadXSDFS(disk.FS, paths...) }

// LoadXSDFS is [LoadXSD] for a file system. It opens nothing outside it, so the FS of an [os.Root]
// confines a schema to a folder.
func LoadXSDFS(files fs.FS, names ...string) (*XSD, error) {
	schema, err := load.Load(files, names...)
	if err != nil {
		return nil, err
	}
	return &XSD{schema: schema, validator: validate.New(schema)}, nil
}
