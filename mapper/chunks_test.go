package mapper_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/mapper"
)

const inGroups = "[loops.g]\neach = '/r/g'\nstash.name = 'name'\n"

func itemsMap(lines ...string) string {
	return inGroups + "[loops.t]\nin = 'g'\neach = 'i'\ncolumns.id = '@id'\n" + strings.Join(lines, "\n")
}

func rowsMap(lines ...string) string {
	return "[loops.t]\neach = '/rows/row'\ncolumns.id = 'id'\n" + strings.Join(lines, "\n")
}

var (
	chunkedXMLMaps = map[string]string{
		"late values": itemsMap("columns.name = '$name'", "columns.trailer = '/r/trailer'"),
		"positions":   itemsMap("where = 'q != \"3\"'", "columns.at = 'position()'", "columns.of = 'last()'", "columns.key = 'generate-id()'", "columns.line = 'source-line()'"),
		"aggregates":  itemsMap("columns.total = 'sum(../i/@id)'", "columns.groups = 'count(/r/g)'", "columns.before = 'count(preceding-sibling::i)'"),
		"optional":    itemsMap("optional = true", "where = '@id mod 5 = 0'", "columns.name = '../name'"),
		"joins":       "stash.codes = '/r/code'\n" + itemsMap("columns.label = '$codes[@id = current()/q]'"),
		"siblings":    itemsMap("columns.heading = 'preceding-sibling::h[1]'", "columns.next = 'following-sibling::i[1]/@id'"),
		"rejects":     inGroups + "assert.named = 'name'\n[loops.t]\nin = 'g'\neach = 'i'\nwarn.small = '@id < 20'\ncolumns.q = { value = 'q', type = 'integer' }",
		"any depth":   "[loops.t]\neach = '//i | //h'\ncolumns.at = 'position()'\ncolumns.name = 'ancestor::g/name'\ncolumns.text = '.'",
		"parents":     inGroups + "columns.name = '$name'\ncolumns.items = 'count(i)'",
	}
	chunkedCSVMaps = map[string]string{
		"own row":    rowsMap("columns.q = { value = 'q', type = 'integer' }", "columns.note = 'A_note'"),
		"positions":  rowsMap("columns.at = 'position()'", "columns.of = 'last()'", "columns.line = 'source-line()'", "columns.key = 'generate-id()'"),
		"other rows": rowsMap("columns.first = '../row[1]/id'", "columns.before = 'preceding-sibling::row[1]/id'"),
	}
)

func randomQuantity(random *rand.Rand) string {
	if random.IntN(15) == 0 {
		return "many"
	}
	return fmt.Sprint(random.IntN(5))
}

func randomXML(random *rand.Rand, items int) string {
	var b strings.Builder
	sometimes := func(oneIn int, text string) {
		if random.IntN(oneIn) == 0 {
			b.WriteString(text)
		}
	}
	b.WriteString("<r xmlns='urn:r'><code id='1'>one</code>\n")
	for id := 0; id < items; {
		name, place := fmt.Sprintf("<name>g%d é</name>", id), random.IntN(3)
		b.WriteString("<g>" + []string{name, "", ""}[place])
		for range random.IntN([]int{1, 4, 20, items + 1}[random.IntN(4)]) {
			id++
			sometimes(9, fmt.Sprintf("<h>h%d</h>", id))
			sometimes(30, "<!-- <i id='0'/> -->")
			fmt.Fprintf(&b, "<i id='%d'><q>%s</q><pad>%s</pad>", id, randomQuantity(random), strings.Repeat("x", random.IntN(600)))
			b.WriteString("</i>")
			sometimes(2, "\n")
		}
		b.WriteString([]string{"", name, ""}[place] + "</g>\n")
	}
	return b.String() + "<code id='2'>two</code><trailer>end</trailer></r>\n"
}

func randomCSV(random *rand.Rand, rows int) string {
	var b strings.Builder
	b.WriteString("\uFEFFid,q,A note\r\n")
	for id := range rows {
		notes := []string{"", strings.Repeat("x", random.IntN(1500)), "\"two\r\nlines, \"\"<quoted>\"\"\"", "é\r\n", "plain", "plain", "one,too many"}
		fmt.Fprintf(&b, "%d,%s,%s\r\n", id, randomQuantity(random), notes[random.IntN(len(notes))])
	}
	return b.String()
}

// saveRandomly writes documents as they are, compressed, or as an archive.
func saveRandomly(t *testing.T, random *rand.Rand, extension string, document func() string) string {
	var data bytes.Buffer
	switch random.IntN(6) {
	case 0:
		packer := gzip.NewWriter(&data)
		_, _ = io.WriteString(packer, document())
		_, extension = packer.Close(), extension+".gz"
	case 1:
		packer := zip.NewWriter(&data)
		for i := range 3 {
			member, _ := packer.Create(fmt.Sprint(i, extension))
			_, _ = io.WriteString(member, document())
		}
		_, extension = packer.Close(), ".zip"
	default:
		data.WriteString(document())
	}
	return saveAs(t, filepath.Join(t.TempDir(), "input"+extension), data.String())
}

func saveAs(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func chunkReaderFor(t testing.TB, text string, size int, o mapper.Options) (*mapper.Map, *mapper.ChunkReader) {
	t.Helper()
	m, err := mapper.Parse("map.toml", text)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := m.NewChunkReader(size, o)
	if err != nil {
		t.Fatal(err)
	}
	return m, reader
}

// A transcript is what reading a file gave.
type transcript struct{ Rows, Rejects []string }

func (s *transcript) addRow(row *mapper.Row) {
	text := ""
	for i := range row.Len() {
		text += fmt.Sprintf("%q %t ", row.Bytes(i), row.Bytes(i) == nil)
	}
	s.Rows = append(s.Rows, text)
}

func (s *transcript) addReject(e *mapper.RecordError) error {
	s.Rejects = append(s.Rejects, fmt.Sprintf("%v %s", e, e.XML))
	return nil
}

func (s *transcript) addChunk(c mapper.Chunk) {
	for _, row := range c.Rows {
		s.addRow(&row)
	}
	for _, e := range c.Rejected {
		_ = s.addReject(e)
	}
}

func TestChunksEqualOneConversion(t *testing.T) {
	for extension, maps := range map[string]map[string]string{".xml": chunkedXMLMaps, ".csv": chunkedCSVMaps} {
		for name, text := range maps {
			t.Run(extension[1:]+" "+name, func(t *testing.T) {
				t.Parallel()
				rows := 0
				for seed := range uint64(chunkSeeds) {
					rows += compareChunks(t, seed, extension, text)
				}
				if rows == 0 {
					t.Error("the map gives no rows, and so tests nothing")
				}
			})
		}
	}
}

const chunkSeeds = 12

func compareChunks(t *testing.T, seed uint64, extension, mapText string) (rows int) {
	random := rand.New(rand.NewPCG(seed, uint64(len(mapText))))
	records, document, options := []int{3, 30, 1500}[seed%3], randomXML, mapper.Options{}
	if extension == ".csv" {
		document, options.Delimiter = randomCSV, ','
	}
	path := saveRandomly(t, random, extension, func() string { return document(random, random.IntN(records)) })
	size := 1 + records/100 + random.IntN(1+records>>random.IntN(6))
	m, reader := chunkReaderFor(t, mapText, size, options)

	var want, resumed, iterated transcript
	data, _ := os.ReadFile(path)
	whole := options
	whole.Name, whole.Reject = path, want.addReject
	for row, err := range m.Rows(t.Context(), bytes.NewReader(data), whole) {
		if err != nil {
			t.Fatal(err)
		}
		want.addRow(row)
	}

	// Each read has a reader of its own, as a new process would.
	cursors, given := []string{""}, []transcript{{}}
	for eof := false; !eof; {
		_, fresh := chunkReaderFor(t, mapText, size, options)
		c, err := fresh.Read(t.Context(), path, cursors[len(cursors)-1])
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if n := len(c.Rows); n > size || !strings.HasSuffix(path, ".zip") && (n < size && !c.EOF || n == 0 && want.Rows != nil) {
			t.Fatalf("seed %d: a chunk of size %d has %d rows, and EOF %t", seed, size, n, c.EOF)
		}
		resumed.addChunk(c)
		cursors, given, eof = append(cursors, c.Cursor), append(given, resumed), c.EOF
	}

	// The iterator takes over at any cursor, and a single read from the iterator's.
	from := random.IntN(len(cursors))
	iterated.Rows, iterated.Rejects = append(iterated.Rows, given[from].Rows...), append(iterated.Rejects, given[from].Rejects...)
	cursor, eof := "", false
	for c, err := range reader.All(t.Context(), path, cursors[from]) {
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		iterated.addChunk(c)
		if cursor, eof = c.Cursor, c.EOF; random.IntN(10) == 0 {
			break
		}
	}
	for !eof {
		c, err := reader.Read(t.Context(), path, cursor)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		iterated.addChunk(c)
		cursor, eof = c.Cursor, c.EOF
	}
	for _, got := range []transcript{resumed, iterated} {
		if !cmp.Equal(want, got) {
			t.Fatalf("seed %d, %s in chunks of %d (-want +got):\n%.2000s", seed, filepath.Base(path), size, cmp.Diff(want, got))
		}
	}
	return len(want.Rows)
}

func numberedRows(n int) string {
	var b strings.Builder
	b.WriteString("id\n")
	for i := range n {
		fmt.Fprintln(&b, i+1)
	}
	return b.String()
}

func TestEOFComesWithTheLastRows(t *testing.T) {
	for _, c := range []struct{ rows, size, reads int }{{12, 3, 4}, {300, 55, 6}, {1, 1, 1}, {0, 5, 1}} {
		path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), numberedRows(c.rows))
		_, reader := chunkReaderFor(t, rowsMap(), c.size, mapper.Options{})
		var chunk mapper.Chunk
		for read := 1; read <= c.reads+1; read++ {
			var err error
			chunk, err = reader.Read(t.Context(), path, chunk.Cursor)
			done := min(read*c.size, c.rows)
			if err != nil || chunk.EOF != (read >= c.reads) || len(chunk.Rows) != done-min((read-1)*c.size, c.rows) || chunk.Line != done+2 || chunk.Column != 1 {
				t.Fatalf("%+v, read %d: %d rows, EOF %t, at %d:%d, %v", c, read, len(chunk.Rows), chunk.EOF, chunk.Line, chunk.Column, err)
			}
		}
	}
}

func TestRowsBeforeAFaultAreNotLost(t *testing.T) {
	path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), numberedRows(2)+"\"open\n4\n")
	_, reader := chunkReaderFor(t, rowsMap(), 10, mapper.Options{})
	chunk, err := reader.Read(t.Context(), path, "")
	if err != nil || len(chunk.Rows) != 2 || chunk.EOF {
		t.Fatalf("%d rows, EOF %t, %v", len(chunk.Rows), chunk.EOF, err)
	}
	if _, err = reader.Read(t.Context(), path, chunk.Cursor); err == nil || !strings.Contains(err.Error(), "a.csv:4:1: a double quote") {
		t.Errorf("the next read gives %v", err)
	}
}

func firstCursor(t *testing.T, reader *mapper.ChunkReader, path string) string {
	t.Helper()
	chunk, err := reader.Read(t.Context(), path, "")
	if err != nil || !regexp.MustCompile(`^2\.[\w-]{1,200}$`).MatchString(chunk.Cursor) {
		t.Fatalf("cursor %q, %v", chunk.Cursor, err)
	}
	return chunk.Cursor
}

func TestCursorForAChangedFileIsRefused(t *testing.T) {
	for _, rows := range []int{2000, 700_000} { // summed whole, and sampled
		text := numberedRows(rows)
		path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), text)
		earlier := time.Now().Add(-time.Hour)
		backdate := func(path string) string {
			if err := os.Chtimes(path, earlier, earlier); err != nil {
				t.Fatal(err)
			}
			return path
		}
		_, reader := chunkReaderFor(t, rowsMap(), 2, mapper.Options{})
		cursor := firstCursor(t, reader, backdate(path))
		if _, err := reader.Read(t.Context(), backdate(saveAs(t, path+".copy.csv", text)), cursor); err != nil {
			t.Errorf("a true copy gives %v", err)
		}
		for name, changed := range map[string]string{
			"longer":    saveAs(t, path+".1.csv", text+"1\n"),
			"same size": saveAs(t, path, strings.Replace(text, "\n1000\n", "\n1001\n", 1)),
			"same time": backdate(saveAs(t, path+".2.csv", strings.Replace(text, "\n7\n", "\n8\n", 1))),
		} {
			if _, err := reader.Read(t.Context(), changed, cursor); !errors.Is(err, mapper.ErrCursor) {
				t.Errorf("%d rows, %s: %v", rows, name, err)
			}
		}
	}
}

func TestFileThatChangesBetweenChunksStopsTheIterator(t *testing.T) {
	path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), numberedRows(9))
	_, reader := chunkReaderFor(t, rowsMap(), 2, mapper.Options{})
	var errs []error
	for _, err := range reader.All(t.Context(), path, "") {
		errs = append(errs, err)
		saveAs(t, path, numberedRows(10))
	}
	if len(errs) != 2 || errs[0] != nil || !strings.Contains(errs[1].Error(), "changed while it was being read") {
		t.Errorf("got %v", errs)
	}
}

func TestCursorForAChangedMapIsRefused(t *testing.T) {
	path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), numberedRows(9))
	text := "main = 't'\nparams.p = 'a'\nlookups.l.values.k = 'v'\n" + rowsMap("[loops.u]\neach = '/rows/row'\ncolumns.id = 'id'")
	m, reader := chunkReaderFor(t, text, 2, mapper.Options{})
	cursor := firstCursor(t, reader, path)
	expect := func(change string, reader *mapper.ChunkReader, want error) {
		if _, err := reader.Read(t.Context(), path, cursor); !errors.Is(err, want) {
			t.Errorf("with %s: %v, want %v", change, err, want)
		}
	}
	for old, changed := range map[string]string{"= 'v'": "= 'w'", "= 'a'": "= 'b'", "columns.id": "columns.key", "= 'id'": "= { value = 'id', default = '' }", "main = 't'": "main = 't'\ntrim = false"} {
		_, reader = chunkReaderFor(t, strings.Replace(text, old, changed, 1), 2, mapper.Options{})
		expect(changed, reader, mapper.ErrCursor)
	}
	for _, o := range []mapper.Options{{Tables: []string{"u"}}, {Encoding: "windows-1252"}, {Delimiter: ';'}, {HeaderLine: 2}, {DTD: []byte("<!ENTITY a 'b'>")}} {
		_, reader = chunkReaderFor(t, text, 2, o)
		expect(fmt.Sprint(o), reader, mapper.ErrCursor)
	}
	m, _ = m.WithParams(map[string]string{"p": "b"})
	reader, _ = m.NewChunkReader(2, mapper.Options{})
	expect("a parameter", reader, mapper.ErrCursor)
	_, reader = chunkReaderFor(t, "# a comment\n"+text, 5, mapper.Options{Jobs: 1})
	expect("a comment and another size", reader, nil)
}

func TestDamagedCursorIsRefused(t *testing.T) {
	path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), numberedRows(9))
	_, reader := chunkReaderFor(t, rowsMap(), 2, mapper.Options{})
	cursor := firstCursor(t, reader, path)
	damaged := []string{"null", " ", cursor + "A"}
	for i := range len(cursor) {
		damaged = append(damaged, cursor[:max(i, 1)], cursor[:i]+string(cursor[i]^2)+cursor[i+1:])
	}
	for _, token := range damaged {
		if _, err := reader.Read(t.Context(), path, token); !errors.Is(err, mapper.ErrCursor) {
			t.Errorf("%q gives %v", token, err)
		}
	}
}

// Users have stored cursors like this one, so never make it anew: make the code read it.
func TestStoredCursorIntoALargeFile(t *testing.T) {
	const cursor = "1.xMrIBICA0OLGv86XL9aX0OAOsZiDtvqdjbl9AgDs4tAQpKxPAgC0gKwQzKmUBPz9TeLlvxDm204CAAACAAwAAgIABAAAAAAAAgAAAAAQAAAAAAICAgAIAQECAAYAAAAMAAIAAAQAABn5IkfJmcDK"
	path := saveAs(t, filepath.Join(t.TempDir(), "a.csv"), numberedRows(700_000))
	if err := os.Chtimes(path, time.Time{}, time.Unix(1_700_000_000, 0)); err != nil {
		t.Fatal(err)
	}
	_, reader := chunkReaderFor(t, rowsMap(), 1, mapper.Options{})
	chunk, err := reader.Read(t.Context(), path, cursor)
	if err != nil || len(chunk.Rows) != 1 || string(chunk.Rows[0].Bytes(0)) != "650001" || chunk.Line != 650_003 {
		t.Errorf("got %+v, %v", chunk, err)
	}
}
