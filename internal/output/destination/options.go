package destination

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/output/parquet"
	"github.com/xmlrows/xmlrows/internal/output/xlsx"
)

// Options says where tables go and in which format.
type Options struct {
	// Path is a file, or "" or "-" for Stdout. If it ends in a slash or is an
	// existing folder, each table gets a file in it.
	Path string
	// Format is csv, tsv, jsonl, parquet or xlsx, the first three optionally
	// with .gz or .zst. Empty means by Path's extension, and failing that csv.
	Format string
	CSV    csv.Options
	Stdout io.Writer
	// Sync makes Commit wait until the files are on the disk.
	Sync bool
	// NoReplace makes Commit fail with fs.ErrExist rather than replace a file.
	NoReplace bool
}

// Spec describes one table.
type Spec struct {
	Folder  string // within the output's folder, or ""
	Name    string
	Columns []output.Column
}

const (
	formatCSV     = "csv"
	formatTSV     = "tsv"
	formatJSONL   = "jsonl"
	formatParquet = "parquet"
	formatXLSX    = "xlsx"

	gzipSuffix = ".gz"
	zstdSuffix = ".zst"

	formatList = "csv, tsv, jsonl, parquet and xlsx; the first three may end in .gz or .zst"
)

// format is a kind of file and the suffix of its compression, if any.
type format struct{ kind, compression string }

func (f format) String() string { return f.kind + f.compression }

func (f format) isDelimited() bool { return f.kind == formatCSV || f.kind == formatTSV }

func (f format) isText() bool { return f.isDelimited() || f.kind == formatJSONL }

func cutCompression(name string) (rest, compression string) {
	name = strings.ToLower(name)
	if suffix := filepath.Ext(name); suffix == gzipSuffix || suffix == zstdSuffix {
		return strings.TrimSuffix(name, suffix), suffix
	}
	return name, ""
}

// knownKind returns the kind that a format name or extension stands for, or "".
func knownKind(name string) string {
	switch name {
	case formatCSV, formatTSV, formatJSONL, formatParquet, formatXLSX:
		return name
	case "ndjson":
		return formatJSONL
	case "tab":
		return formatTSV
	case "pq", "parq":
		return formatParquet
	}
	return ""
}

// adviceFor returns what to use in place of an extension that promises a
// format which is not written here, or "" for any other extension.
func adviceFor(extension string) string {
	switch extension {
	case "xls", "xlsm", "xlsb", "ods", "numbers":
		return ".xlsx for a workbook"
	case "json":
		return ".jsonl for one JSON object per line"
	case "arrow", "feather", "avro", "orc", "db", "sqlite", "sqlite3", "duckdb":
		return ".parquet for typed columns"
	case "zip", "bz2", "xz", "7z", "lz4", "br", "tar", "tgz", "gzip", "zstd":
		return ".csv.gz or .csv.zst for compressed rows"
	case "xml", "html", "htm", "sql", "yaml", "yml", "toml", "pdf":
		return ".csv, .tsv, .jsonl, .parquet or .xlsx"
	}
	return ""
}

// format settles the format from Format and Path.
func (o Options) format() (format, error) {
	var extension, compression string
	if !o.isStdout() && !o.IsFolder() {
		var rest string
		rest, compression = cutCompression(o.Path)
		extension = strings.TrimPrefix(filepath.Ext(rest), ".")
	}
	byPath := format{knownKind(extension), compression}
	if o.Format == "" {
		if advice := adviceFor(extension); advice != "" {
			return format{}, fault.Errorf("%s: .%s files are not written; use %s, or keep the name and give %s",
				o.Path, extension, advice, fault.Format.Name())
		}
		return format{cmp.Or(byPath.kind, formatCSV), compression}, nil
	}
	name, namedCompression := cutCompression(o.Format)
	f := format{knownKind(name), cmp.Or(namedCompression, compression)}
	if f.kind == "" {
		return format{}, fmt.Errorf("unknown format %q; the formats are %s", o.Format, formatList)
	}
	// Tab-separated files are often called .csv, so that is no contradiction.
	kindsAgree := byPath.kind == "" || byPath.kind == f.kind || byPath.isDelimited() && f.isDelimited()
	if !kindsAgree || byPath != (format{}) && compression != f.compression {
		return format{}, fault.Errorf("%s contradicts the extension of %s; change one of them",
			fault.Format.To(o.Format), o.Path)
	}
	return f, nil
}

func (o Options) csvOptions(f format) csv.Options {
	if f.kind == formatTSV {
		o.CSV.Delimiter = cmp.Or(o.CSV.Delimiter, '\t')
	}
	return o.CSV
}

// Validate reports a mistake in the options, without writing anything.
func (o Options) Validate() error {
	f, err := o.format()
	switch {
	case err != nil:
		return err
	case f.compression != "" && !f.isText():
		return fmt.Errorf("%s files are compressed already; leave out %s", f.kind, f.compression)
	case f.kind == formatTSV && o.csvOptions(f).Delimiter != '\t':
		return fault.Errorf("tsv is separated by tabs; use csv with %s", fault.OutputDelimiter.Name())
	case f.isDelimited():
		return o.csvOptions(f).Validate()
	}
	// Raw asks for unguarded text, which is what these formats give.
	if o.CSV != (csv.Options{Raw: o.CSV.Raw}) {
		return fault.Errorf("%s, %s, %s, %s, %s and %s are for csv and tsv, not %s",
			fault.OutputDelimiter.Name(), fault.CRLF.Name(), fault.QuoteAll.Name(),
			fault.NoHeader.Name(), fault.Null.Name(), fault.Excel.Name(), f.kind)
	}
	return nil
}

// Limits lists the values that the format cannot hold, for a caller that gathers rows before it calls Open.
func (o Options) Limits(columns []output.Column) []output.Limit {
	switch f, _ := o.format(); f.kind {
	case formatParquet:
		return parquet.Limits(columns)
	case formatXLSX:
		return xlsx.Limits(columns)
	}
	return nil
}

// HoldsMany reports whether the destination takes more than one table.
func (o Options) HoldsMany() bool {
	f, _ := o.format()
	return o.IsFolder() || f.kind == formatXLSX
}

// Suffix turns a name into a Path for so many tables: it is the format's
// extension if one file holds them, and otherwise makes the name a folder's.
func (o Options) Suffix(tables int) string {
	f, _ := o.format()
	if tables > 1 && f.kind != formatXLSX {
		return string(filepath.Separator)
	}
	return "." + f.String()
}

// Files lists the paths that Open would write for valid options.
func (o Options) Files(tables []Spec) []string {
	if o.isStdout() {
		return nil
	}
	if !o.IsFolder() {
		return []string{o.Path}
	}
	f, _ := o.format()
	folder := o.Path
	if !endsInSeparator(folder) {
		folder += string(filepath.Separator)
	}
	paths := fileNames(tables)
	for i, name := range paths {
		if sub := tables[i].Folder; sub != "" {
			name = FolderName(sub) + string(filepath.Separator) + name
		}
		paths[i] = folder + name + "." + f.String()
	}
	return paths
}

func (o Options) isStdout() bool { return o.Path == "" || o.Path == "-" }

// IsFolder reports whether Path ends in a separator or is a folder already.
func (o Options) IsFolder() bool {
	if o.isStdout() {
		return false
	}
	info, err := os.Stat(o.Path)
	return endsInSeparator(o.Path) || err == nil && info.IsDir()
}

func endsInSeparator(path string) bool { return os.IsPathSeparator(path[len(path)-1]) }
