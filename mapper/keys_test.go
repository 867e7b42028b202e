package mapper_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

// The cursor came after two rows with the parent d1n43, in text where 0x80 took two bytes.
func TestVersion1CursorGoesOnWithItsKeys(t *testing.T) {
	cursor := "1.0gEAitn2jwiJnqTw-sv-nKgBAgC6AQK8AQAAAAAAAAAAAAAAAAAAAAAAAACWviBna0PKSw"
	path := saveAs(t, filepath.Join(t.TempDir(), "in.xml"), `<?xml version="1.0" encoding="ISO-8859-1"?>`+
		"<r><o>"+strings.Repeat("\x80", 16)+"</o><o>a</o><o>b</o><o>c</o><o>d</o></r>")
	_, reader := chunkReaderFor(t, `[loops.rows]
each = "/r/o"
columns.parent = "generate-id(..)"
columns.key = "generate-id()"
`, 1, mapper.Options{})
	for _, key := range []string{"d1n93", "d1n101", "d1n109"} {
		chunk, err := reader.Read(t.Context(), path, cursor)
		if err != nil || len(chunk.Rows) != 1 || !slices.Equal(chunk.Rows[0].Strings(), []string{"d1n43", key}) {
			t.Fatalf("got %+v, %v; want the key %s", chunk, err, key)
		}
		cursor = chunk.Cursor
	}
}
