package unique

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

func TestKeysCompareAsTheirType(t *testing.T) {
	for _, c := range []struct {
		of      xsd.Type
		a, b    string
		areSame bool
	}{
		{xsd.String, "1.0", "1.00", false},
		{xsd.String, "a", "A", false},
		{xsd.Decimal, "1.0", "+01.00", true},
		{xsd.Decimal, "-0.0", ".0", true},
		{xsd.Decimal, "10", "1", false},
		{xsd.Decimal, "-1", "1", false},
		{xsd.Integer, "007", " 7 ", true},
		{xsd.Boolean, "1", "true", true},
		{xsd.Boolean, "0", "true", false},
		{xsd.Date, "2026-03-02Z", "2026-03-02", true},
		{xsd.Date, "1969-12-31", "1970-01-01", false},
		{xsd.DateTime, "2026-03-02T10:00:00.50+01:00", "2026-03-02T09:00:00.5Z", true},
		{xsd.DateTime, "2026-03-02T09:00:00", "2026-03-02T09:00:00Z", true},
		{xsd.DateTime, "2026-03-02T09:00:00.01", "2026-03-02T09:00:00.1", false},
	} {
		a, b := appendValue(nil, c.of, []byte(c.a)), appendValue(nil, c.of, []byte(c.b))
		if (string(a) == string(b)) != c.areSame {
			t.Errorf("as %s, %q gives %q and %q gives %q", c.of.Name(), c.a, a, c.b, b)
		}
	}
}
