package chunk

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/maps"
)

// version1Maps holds the ready maps that wrote cursors of version 1, without what an identity ignores, as
// gzipped JSON by name. It never changes. Their sums would not do, because such a cursor has one sum over
// the options and then the map, and the member pattern, the DTD and parameters can have any value.
//
//go:embed version1-maps.json.gz
var version1Maps []byte

// readyName returns the name of the ready map that the source uses, or "".
// It goes by content, since a Go program passes only a map's text.
func readyName(s Config, id identity) string {
	if s.Job.Map.Description == "" {
		return ""
	}
	for _, name := range maps.Names() {
		text, _ := maps.Text(name)
		if !strings.Contains(text, s.Job.Map.Description) {
			continue
		}
		if ready, ok := withMap(s, text); ok && identifyContent(ready) == id {
			return name
		}
	}
	return ""
}

func withMap(s Config, text string) (Config, bool) {
	m, err := mapfile.Parse("", []byte(text), nil)
	s.Job.Map = m
	return s, err == nil
}

// carryOver returns a cursor for the reader's map, if c was made by the same ready map before it was mended.
//
// The offset still parts the records that were given from those that were not, provided that a mend does not
// move a table's rows to other elements. The hints describe another plan, so they are dropped. The mended map
// may have other warnings at the offset, so only rows and rejects are counted there.
func (r *Reader) carryOver(c fileCursor, fileName string) (fileCursor, bool) {
	switch {
	case r.identity.readyName == "":
		return c, false
	case c.version == 1:
		earlier, ok := withMap(r.config, version1Map(r.identity.readyName))
		if !ok || identifyContent(earlier).forFile(fileName) != c.identity {
			return c, false
		}
		// Version 1 does not count warnings apart. A map with warns has at most one record at an offset,
		// and a cursor stands before that record unless a fault follows it.
		if slices.ContainsFunc(earlier.Job.Map.Loops, func(l mapfile.Loop) bool { return len(l.Warns) > 0 }) {
			c.mark.Warnings, c.mayFollowRecord = c.mark.Skip, c.mark.Skip > 0
		}
	case c.ready != r.identity.ready:
		return c, false
	}
	c.mark.Hints, c.mark.WarnsDiffer = nil, true
	return c, true
}

// hasNoRecordLeft reports whether the map that made a cursor of version 1 finds no record after it.
// Only that map can tell its own warnings from a record among the outputs that the cursor counts.
func (r *Reader) hasNoRecordLeft(ctx context.Context, file *os.File, token string) bool {
	earlier, ok := withMap(r.config, version1Map(r.identity.readyName))
	if !ok {
		return false
	}
	var err error
	if earlier.Table, err = earlier.Job.Map.Table(r.config.Table.Name); err != nil {
		return false
	}
	if earlier.Job.Plan, err = earlier.Job.Map.Compile(earlier.Params); err != nil {
		return false
	}
	earlier.Size = 1
	c, err := NewReader(earlier).Read(ctx, file, token)
	return err != nil || c.Len()+len(c.Rejected) == 0
}

// version1Map returns "" for a map that wrote no cursors of version 1.
func version1Map(name string) string {
	var texts map[string]string
	if data, err := gzip.NewReader(bytes.NewReader(version1Maps)); err == nil {
		_ = json.NewDecoder(data).Decode(&texts) // a test reads every map
	}
	return texts[name]
}
