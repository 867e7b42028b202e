package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

func TestTypes(t *testing.T) {
	for _, c := range []struct {
		valueType xsd.Type
		cell      []byte
		want      string
	}{
		{xsd.String, nil, `null`},
		{xsd.String, []byte{}, `""`},
		{xsd.String, []byte(" 00420 =日本"), `" 00420 =日本"`},
		{xsd.Integer, nil, `null`},
		{xsd.Integer, []byte("+012345678901234567890"), `12345678901234567890`},
		{xsd.Decimal, []byte("-.1234567890123456789012340"), `-0.1234567890123456789012340`},
		{xsd.Boolean, []byte(" 1"), `true`},
		{xsd.Boolean, []byte("false"), `false`},
		{xsd.Date, []byte(" 2024-02-29Z "), `"2024-02-29Z"`},
		{xsd.DateTime, []byte("2024-02-29T01:02:03.1234567890+05:30"), `"2024-02-29T01:02:03.1234567890+05:30"`},
	} {
		var got bytes.Buffer
		table := New(&got, []output.Column{{Name: `z"`, Type: c.valueType}, {Name: "a"}})
		if err := errors.Join(table.Write(table.NewEncoder().AppendRow(nil, [][]byte{c.cell, nil})), table.Close()); err != nil {
			t.Fatal(err)
		}
		if want := `{"z\"":` + c.want + `,"a":null}` + "\n"; got.String() != want {
			t.Errorf("got %s, want %s", &got, want)
		}
	}
}

func TestEveryCharacterReadsBackAtEveryPosition(t *testing.T) {
	for r := range rune(0x180) {
		for before := range 18 {
			want := strings.Repeat("a", before) + string(r) + "é0123456"
			var got string
			if err := json.Unmarshal(appendString(nil, []byte(want)), &got); err != nil || got != want {
				t.Fatalf("%q reads back as %q: %v", want, got, err)
			}
		}
	}
}
