package maps_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/maps"
)

// warningsOf returns the warnings that a sample gives in all the tables of its map.
func warningsOf(t *testing.T, sample string) []string {
	t.Helper()
	name, _, _ := strings.Cut(sample, ".")
	text, _ := maps.Text(name)
	m, err := mapper.Parse(name, text)
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(sample + ".xml")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // only read
	var warnings []string
	options := mapper.Options{Warn: func(warning string) { warnings = append(warnings, warning) }}
	for _, err := range m.Rows(t.Context(), file, options) {
		if err != nil {
			t.Fatal(err)
		}
	}
	return warnings
}

// The samples' expected rows show that the amounts are empty. This shows that the user is told.
func TestOnlyUnknownCodesGiveWarnings(t *testing.T) {
	for sample, want := range map[string][]string{
		"camt053.unknown":       {"the amount is marked", "the amount is marked", "each balance is marked"},
		"camt054.unknown":       {"the amount is marked", "the amount is marked"},
		"cii.unknown":           {"the type code", "ChargeIndicator"},
		"cxml.returns":          nil,
		"cxml.unknown":          {"line's status", "line's status", "the purpose", "memo's line", "memo's total"},
		"fatturapa":             nil,
		"fatturapa.simplified":  {"the VAT is stated"},
		"fatturapa.unknown":     {"the document type", "a credit note's total", "lines and charges add up"},
		"idoc-orders05.unknown": {"item's ACTION", "order's ACTION"},
		"nfe":                   nil,
		"nfe.cancellation":      {"a cancellation is in the file"},
		"nfe.kinds":             nil,
		"nfe.unknown":           {"the kind", "the kind", "a protocol", "a protocol", "a protocol", "items add up"},
		"saft.lt":               nil,
		"saft.unknown":          {"D, C or K", "D, C or K", "a sale or a purchase", "D, C or K"},
		"ubl-invoice.national":  nil,
		"ubl-invoice.unknown":   {"the type code", "the type code", "ChargeIndicator", "lines add up"},
		"ubl-order.unknown":     {"status code"},
		"xbrl":                  nil,
		"xbrl.tuples":           {"fits Value", "fits Value"},
		"xbrl.unknown":          {"one context", "one context", "one context", "fits Value"},
	} {
		if got := warningsOf(t, sample); !slices.EqualFunc(got, want, strings.Contains) {
			t.Errorf("%s: got %q, want %q", sample, got, want)
		}
	}
}
