package load

import (
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// document is a file as read into one namespace. A file with no namespace of its own is read once for each
// namespace that includes it.
type document struct {
	path        string
	root        *node
	space       string
	isChameleon bool
	imports     []string
	// yields is set for a further file that is imported for one namespace. It is often a copy of the first,
	// so what it declares again is left out.
	yields bool
}

// file is the bytes at one or more paths.
type file struct {
	path      string
	info      fs.FileInfo
	data      []byte
	documents []*document
}

// fileSet is the state of reading a schema's files.
type fileSet struct {
	fsys    fs.FS
	scanner *xmlscan.Scanner
	byPath  map[string]*file
	bySize  map[int64][]*file
	given   []string // the paths that Load was given

	bytes, tags, documents int

	spaces    map[string]bool   // the namespaces that have a document
	missing   map[string]string // for a namespace, why an import of it gave nothing
	further   []*node           // the imports of namespaces that had a document already
	redefines []*node           // innermost first
}

func newFileSet(fsys fs.FS) fileSet {
	return fileSet{
		fsys:    fsys,
		scanner: xmlscan.NewScanner(xmlscan.Options{Filter: inSchema}),
		byPath:  map[string]*file{},
		bySize:  map[int64][]*file{},
		spaces:  map[string]bool{},
		missing: map[string]string{},
	}
}

// readAll fills the table of global declarations.
func (l *loader) readAll(paths []string) {
	var roots []*document
	for _, name := range paths {
		name = filepath.ToSlash(filepath.Clean(name))
		l.given = append(l.given, name)
		f, err := l.read(name, true)
		if err != nil {
			l.failAt(model.Pos{File: name}, "%v", err)
			return
		}
		if d, isNew := l.open(f, "", false); isNew {
			roots = append(roots, d)
		}
	}
	if l.err != nil {
		return
	}
	l.schema.Namespace = roots[0].space
	for _, d := range roots {
		l.follow(d)
	}
	for i := 0; i < len(l.further) && l.err == nil; i++ {
		l.importFile(l.further[i], true)
	}
	for _, space := range []string{model.XML, model.XSI} {
		if _, isMissing := l.missing[space]; isMissing {
			l.open(builtinFile(space), "", true)
		}
	}
	for _, n := range l.redefines {
		l.redefine(n)
	}
}

// read gives the file at a path. Only one that the user named may be a pipe or a device.
func (l *loader) read(name string, isGiven bool) (*file, error) {
	if f := l.byPath[name]; f != nil {
		return f, nil
	}
	info, err := fs.Stat(l.fsys, name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if info.IsDir() || !isGiven && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	for _, f := range l.bySize[info.Size()] {
		if os.SameFile(f.info, info) {
			l.byPath[name] = f
			return f, nil
		}
	}
	opened, err := l.fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = opened.Close() }()
	data, err := io.ReadAll(io.LimitReader(opened, int64(maxBytes-l.bytes+1)))
	if err != nil {
		return nil, withoutPath(err)
	}
	f := &file{path: name, info: info, data: data}
	l.byPath[name] = f
	l.bySize[info.Size()] = append(l.bySize[info.Size()], f)
	l.schema.Files = append(l.schema.Files, name)
	return f, nil
}

func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// open gives a file as a document and declares its components. If it has no namespace it takes the one given.
// The document is nil after a fault.
func (l *loader) open(f *file, space string, yields bool) (d *document, isNew bool) {
	for _, known := range f.documents {
		if known.space == space || known.space != "" && !known.isChameleon {
			return known, false
		}
	}
	if l.bytes += len(f.data); l.bytes > maxBytes {
		l.failAt(model.Pos{File: f.path}, "the schema is larger than %d MB, which is the limit", maxBytes>>20)
	}
	if l.documents++; l.documents > maxFiles {
		l.failAt(model.Pos{File: f.path}, "the schema has more than %d files, which is the limit", maxFiles)
	}
	if l.err != nil {
		return nil, false
	}
	d = &document{path: f.path, yields: yields}
	if d.root = l.parse(d, f.data); l.err == nil {
		l.checkGrammar(d.root)
	}
	if l.err != nil {
		return nil, false
	}
	if d.space = d.root.get("targetNamespace"); d.space == "" {
		d.space = space
		d.isChameleon = space != ""
	}
	f.documents = append(f.documents, d)
	l.spaces[d.space] = true
	for _, n := range d.root.children {
		if n.has("name") {
			l.declare(n)
		}
	}
	return d, true
}

// follow reads the files that a document names.
func (l *loader) follow(d *document) {
	for _, n := range d.root.children {
		if l.err != nil {
			return
		}
		switch n.kind {
		case "include":
			l.include(n)
		case "redefine":
			l.include(n)
			l.redefines = append(l.redefines, n)
		case "import":
			space := n.get("namespace")
			d.imports = append(d.imports, space)
			switch {
			case space == d.root.get("targetNamespace"):
				l.fail(n, "a schema cannot import its own namespace, %s; use <include>", spaceName(space))
			case l.spaces[space]:
				l.further = append(l.further, n)
			default:
				l.importFile(n, d.yields)
			}
		}
	}
}

func (l *loader) include(n *node) {
	f, err := l.locate(n)
	if err != nil {
		l.fail(n, "cannot %s %q: %v", n.kind, n.get("schemaLocation"), err)
		return
	}
	d, isNew := l.open(f, n.file.space, n.file.yields)
	if d != nil && d.space != n.file.space {
		l.fail(n, "cannot %s %s: it is for %s, not %s; use <import>",
			n.kind, f.path, spaceName(d.space), spaceName(n.file.space))
	}
	if isNew {
		l.follow(d)
	}
}

// importFile takes a file that cannot be had as no fault, until something in it is needed.
func (l *loader) importFile(n *node, yields bool) {
	space := n.get("namespace")
	if !n.has("schemaLocation") {
		l.missing[space] = "the import at " + n.pos().String() + " names no file"
		return
	}
	f, err := l.locate(n)
	if err != nil {
		l.missing[space] = "the import at " + n.pos().String() + " names " + n.get("schemaLocation") + ": " + err.Error()
		return
	}
	d, isNew := l.open(f, "", yields)
	if d != nil && d.space != space {
		l.fail(n, "cannot import %s: it is for %s, not %s", f.path, spaceName(d.space), spaceName(space))
	}
	if isNew {
		l.follow(d)
	}
}

// locate reads the file that a schemaLocation names. A file that Load was given stands for an address
// that ends in its name.
func (l *loader) locate(n *node) (*file, error) {
	location := strings.ReplaceAll(n.get("schemaLocation"), `\`, "/")
	first, _, _ := strings.Cut(location, "/")
	if strings.Contains(first, ":") || path.IsAbs(location) {
		i := slices.IndexFunc(l.given, func(name string) bool { return path.Base(name) == path.Base(location) })
		if i > 0 && n.kind != "import" {
			return l.byPath[l.given[i]], nil
		}
		return nil, errors.New("only relative paths are opened, and nothing is fetched")
	}
	beside := func(name string) string { return filepath.ToSlash(filepath.Join(filepath.Dir(n.file.path), name)) }
	f, err := l.read(beside(location), false)
	if unescaped, badEscape := url.PathUnescape(location); err != nil && badEscape == nil {
		return l.read(beside(unescaped), false)
	}
	return f, err
}

func spaceName(space string) string {
	if space == "" {
		return "no namespace"
	}
	return `"` + space + `"`
}
