package destination

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/xmlrows/xmlrows/internal/output/names"
)

// maxNameBytes leaves room for an extension within the 255 bytes that common
// disks allow.
const maxNameBytes = 240

// fileNames returns for each table a name, without extension, that is valid and
// distinct on every system, so that a folder can be copied anywhere.
func fileNames(tables []Spec) []string {
	taken := map[string]*names.Set{} // by folder
	result := make([]string, len(tables))
	for i, table := range tables {
		if taken[table.Folder] == nil {
			taken[table.Folder] = &names.Set{Suffix: "_%d", Fit: func(base, suffix string) string {
				return cut(base, maxNameBytes-len(suffix))
			}}
		}
		result[i] = taken[table.Folder].Claim(cleanFileName(table.Name))
	}
	return result
}

func cut(name string, bytes int) string { return strings.ToValidUTF8(name[:min(len(name), bytes)], "") }

// FolderName returns a name that is valid for a folder on every system. It leaves its own results as they are.
func FolderName(name string) string {
	name = cut(cleanFileName(name), maxNameBytes)
	if trimmed := strings.TrimRight(name, ". "); trimmed != name { // which Windows drops
		return trimmed + "_"
	}
	return name
}

func cleanFileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, cmp.Or(name, "table"))
	// A leading dot would hide the file, and a dash pass for an option.
	if name[0] == '.' || name[0] == '-' || isWindowsDevice(name) {
		return "_" + name
	}
	return name
}

func isWindowsDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	switch stem = strings.TrimRight(stem, " "); stem {
	case "CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$":
		return true
	}
	port := []rune(stem)
	return len(port) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && strings.ContainsRune("0123456789¹²³", port[3])
}
