package chunk

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// An identity stands for all that decides a file's rows, but not for a map's
// comments or layout. Cursors hold it, so a new setting may add to the sum only
// when it is not at its default, as add sees to.
type identity struct {
	sum       [sha256.Size]byte
	readsName bool   // the map calls source-file()
	readyName string // of a ready map, or "" for a user's own
	ready     int64  // as in a fileCursor
}

// forFile returns the number that a cursor holds.
func (id identity) forFile(name string) int64 {
	if id.readsName {
		id.sum = sha256.Sum256(append(id.sum[:], name...))
	}
	return int64(binary.BigEndian.Uint64(id.sum[:]))
}

type identifier struct {
	hash      hash.Hash
	readsName bool
}

// identifyOptions starts a sum with what a source says besides its map and parameters.
func identifyOptions(s Config) identifier {
	d := identifier{hash: sha256.New()}
	in := s.Job.Input
	d.add("table", s.Table.Name)
	d.add("encoding", strings.ToLower(in.Encoding))
	if s.Job.DTD != nil {
		d.add("dtd", s.Job.DTD.Text())
	}
	d.number("delimiter", int(in.CSV.Delimiter))
	d.number("header-line", in.CSV.HeaderLine)
	d.add("member", in.Member)
	return d
}

// identifyReady returns a number that stays the same when the named ready map is mended.
func identifyReady(s Config, name string) int64 {
	d := identifyOptions(s)
	changed := maps.Clone(s.Params)
	maps.DeleteFunc(changed, func(param, value string) bool { return s.Job.Map.Spec.Params[param] == value })
	d.pairs("param", changed)
	d.add("ready", name)
	return int64(binary.BigEndian.Uint64(d.hash.Sum(nil)))
}

func identify(s Config) identity {
	id := identifyContent(s)
	if id.readyName = readyName(s, id); id.readyName != "" {
		id.ready = identifyReady(s, id.readyName)
	}
	return id
}

func identifyContent(s Config) identity {
	d := identifyOptions(s)
	mapSpec := &s.Job.Map.Spec
	params := map[string]string{}
	maps.Copy(params, mapSpec.Params)
	maps.Copy(params, s.Params)
	d.flag("keep-space", mapSpec.KeepSpace)
	d.pairs("namespace", mapSpec.Namespaces)
	d.pairs("param", params)
	for _, name := range slices.Sorted(maps.Keys(mapSpec.Lookups)) {
		d.add("lookup", name)
		d.pairs("entry", mapSpec.Lookups[name])
	}
	d.loop(&mapSpec.Document)
	return identity{sum: [sha256.Size]byte(d.hash.Sum(nil)), readsName: d.readsName}
}

func (d *identifier) add(key, value string) {
	if value != "" {
		_, _ = fmt.Fprintf(d.hash, "%s %d %s\n", key, len(value), value) // a hash never fails
	}
}

func (d *identifier) number(key string, n int) {
	if n != 0 {
		d.add(key, strconv.Itoa(n))
	}
}

func (d *identifier) flag(key string, isSet bool) {
	if isSet {
		d.add(key, "true")
	}
}

func (d *identifier) pairs(key string, values map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		d.add(key, "="+name)
		d.add("value", values[name])
	}
}

func (d *identifier) expr(key string, e spec.Expr) {
	d.add(key, e.Text)
	d.readsName = d.readsName || strings.Contains(e.Text, "source-file")
}

func (d *identifier) named(key string, list []spec.Named) {
	for _, n := range list {
		d.add(key, "="+n.Name)
		d.expr("value", n.Expr)
	}
}

func (d *identifier) loop(l *spec.Loop) {
	d.add("loop", "="+l.Name)
	d.expr("each", l.Each)
	d.expr("where", l.Where)
	d.flag("optional", l.Optional)
	d.named("stash", l.Stash)
	d.named("assert", l.Asserts)
	d.named("warn", l.Warns)
	d.flag("refuses-unread", l.RefusesUnread)
	for _, path := range l.Ignore {
		d.expr("ignore", path)
	}
	for _, c := range l.Columns {
		d.add("column", c.Name)
		d.expr("value", c.Value)
		d.flag("has-default", c.HasDefault)
		d.add("default", c.Default)
		d.flag("required", c.Required)
		if c.Type != xsd.String {
			d.add("type", c.TypeName())
		}
	}
	for i := range l.Loops {
		d.loop(&l.Loops[i])
	}
	d.add("end", "loop")
}
