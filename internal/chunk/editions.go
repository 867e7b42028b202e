package chunk

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapfile"
	"github.com/xmlrows/xmlrows/maps"
)

// editions holds the released forms of ready maps that have since been mended, as
// NAME.NUMBER.toml. Each has the loops of today's map, so its cursors still name the same rows.
//
//go:embed editions/*.toml
var editions embed.FS

// isEarlierEdition reports whether the source's map is a ready one, and the stored identity that of an edition of it.
func (r *Reader) isEarlierEdition(stored int64, fileName string) bool {
	identityOf := func(text []byte) identity {
		s := r.source
		var err error
		if s.Job.Map, err = mapfile.Parse("", text, nil); err != nil {
			return identity{}
		}
		return identify(s)
	}
	files, _ := fs.ReadDir(editions, "editions") // an embedded folder is always readable
	for _, file := range files {
		name, _, _ := strings.Cut(file.Name(), ".")
		current, _ := maps.Text(name)
		if earlier, _ := editions.ReadFile("editions/" + file.Name()); identityOf(earlier).forFile(fileName) == stored {
			return identityOf([]byte(current)) == r.identity
		}
	}
	return false
}
