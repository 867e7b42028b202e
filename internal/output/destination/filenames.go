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
	taken := names.Set{Suffix: "_%d", Fit: func(base, suffix string) string {
		return strings.ToValidUTF8(base[:min(len(base), maxNameBytes-len(suffix))], "")
	}}
	result := make([]string, len(tables))
	for i, table := range tables {
		result[i] = taken.Claim(cleanFileName(table.Name))
	}
	return result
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
