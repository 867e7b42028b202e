package mapfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

func (d *decoder) lookups(table *mapmodel.Node) map[string]map[string]string {
	lookups := map[string]map[string]string{}
	for _, n := range d.entries(table) {
		lookups[n.Name] = d.lookup(n)
	}
	return lookups
}

func (d *decoder) lookup(table *mapmodel.Node) map[string]string {
	unknown := d.unknownKeys(table, lookupKeys)
	for _, n := range unknown {
		d.unknownKey(n, lookupKeys)
	}
	values, file := table.Child("values"), table.Child("file")
	if values == nil && file == nil {
		if len(unknown) == 0 {
			d.addf(table.KeyAt, "lookup %q needs values = { KEY = \"text\" }, or file, key and value", table.Name)
		}
		return nil
	}
	if values == nil {
		return d.lookupFile(table)
	}
	for _, n := range table.Children() {
		if n != values && slices.Contains(lookupKeys, n.Name) {
			d.addf(n.KeyAt, "%q is for a lookup from a file, and this one has values", n.Name)
		}
	}
	entries := map[string]string{}
	for _, n := range d.entries(values) {
		entries[n.Name] = d.literal(n)
	}
	return entries
}

func (d *decoder) lookupFile(table *mapmodel.Node) map[string]string {
	file, key, value := table.Child("file"), d.require(table, "key", "COLUMN"), d.require(table, "value", "COLUMN")
	encoding := d.string(table.Child("encoding"))
	if slices.Contains([]bool{d.isText(file), d.isText(key), d.isText(value)}, false) {
		return nil
	}
	if err := input.CheckEncoding(encoding); err != nil {
		d.addf(table.Child("encoding").ValueAt, "%v", err)
		return nil
	}
	read, lack := func(content io.Reader) (map[string]string, error) {
		return readCSVLookup(file.Text, content, encoding, key.Text, value.Text)
	}, "is empty"
	if table.Child("each") != nil {
		plan := d.planLookup(table)
		if plan == nil {
			return nil
		}
		read, lack = func(content io.Reader) (map[string]string, error) {
			return readXMLLookup(plan, file.Text, content, encoding)
		}, "has no node where each, key and value all match"
	}
	content, err := d.open(file)
	if err != nil {
		d.addf(file.ValueAt, "cannot read the lookup file: %v", err)
		return nil
	}
	defer func() { _ = content.Close() }()
	entries, err := read(content)
	if err != nil {
		d.add(file.ValueAt, err.Error())
	} else if len(entries) == 0 {
		warning := fmt.Sprintf("lookup %q finds nothing: its file %s %s", table.Name, file.Text, lack)
		d.m.Warnings = append(d.m.Warnings, warning)
	}
	return entries
}

func readCSVLookup(name string, file io.Reader, encoding, keyName, valueName string) (map[string]string, error) {
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the lookup file: %w", err)
	}
	text, valid := decodeText(data, encoding)
	var entries map[string]string
	if valid {
		entries, err = readLookup(text, keyName, valueName)
	} else {
		err = fmt.Errorf("%d: the text is not valid; save the file as UTF-8, "+
			`or add its encoding to the lookup, as in encoding = "windows-1252"`, 1+strings.Count(text, "\n"))
	}
	switch {
	case err == nil:
		return entries, nil
	case strings.HasPrefix(strings.TrimSpace(text), "<"), strings.Contains(strings.ToLower(name), ".xml"):
		return nil, fmt.Errorf(`%s is XML, so the lookup needs each = "PATH" for the nodes that hold its entries`, name)
	}
	return nil, fmt.Errorf("%s:%w", name, err)
}

// addEntry allows a key to be repeated only with the same value.
func addEntry(entries map[string]string, key, value string) error {
	if earlier, repeated := entries[key]; repeated && earlier != value {
		return fmt.Errorf("key %q has two values, %q and %q", key, earlier, value)
	}
	entries[key] = value
	return nil
}

// readLookup reads two columns of a CSV text. Its errors start with a line number.
func readLookup(text, keyName, valueName string) (map[string]string, error) {
	if strings.TrimSpace(text) == "" {
		return map[string]string{}, nil
	}
	table, err := findTable(text, keyName, valueName)
	if err != nil {
		return nil, err
	}
	keyAt, valueAt := columnIndex(table.Header, keyName), columnIndex(table.Header, valueName)
	entries := map[string]string{}
	for {
		line, row, err := table.Next()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err == nil && len(row) <= max(keyAt, valueAt) {
			err = table.Misfit(row)
		}
		if err != nil {
			return nil, fmt.Errorf("%d: %w", line, err)
		}
		key, value := strings.TrimSpace(row[keyAt]), strings.TrimSpace(row[valueAt])
		if err := addEntry(entries, key, value); err != nil {
			return nil, fmt.Errorf("%d: %w", line, err)
		}
	}
}

// findTable takes the first row that names both columns for the header.
func findTable(text, keyName, valueName string) (*csvinput.Table, error) {
	table := csvinput.FindTable(text, func(row []string) bool {
		return columnIndex(row, keyName) >= 0 && columnIndex(row, valueName) >= 0
	})
	header, line := table.Header, table.HeaderLine
	for _, name := range []string{keyName, valueName} {
		at := columnIndex(header, name)
		if at < 0 {
			return nil, fmt.Errorf("%d: the header has no column %q%s", line, name, choices(name, header))
		}
		if slices.Contains(header[at+1:], header[at]) {
			return nil, fmt.Errorf("%d: two columns are named %q", line, name)
		}
	}
	return table, nil
}

// columnIndex prefers the name as written to one that differs in case or spacing.
func columnIndex(header []string, name string) int {
	if at := slices.Index(header, name); at >= 0 {
		return at
	}
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
}
