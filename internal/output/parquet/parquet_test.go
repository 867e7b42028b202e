package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

func write(t *testing.T, columns []output.Column, tables int, packed ...[]byte) *parquet.File {
	t.Helper()
	var content bytes.Buffer
	table := New(&content, columns, tables)
	for _, rows := range packed {
		if err := table.Write(rows); err != nil {
			t.Fatal(err)
		}
	}
	if err := table.Close(); err != nil {
		t.Fatal(err)
	}
	file, err := parquet.OpenFile(bytes.NewReader(content.Bytes()), int64(content.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func eachRow(t *testing.T, file *parquet.File, visit func(parquet.Row)) {
	t.Helper()
	reader, rows := parquet.NewReader(file), make([]parquet.Row, 100)
	for {
		n, err := reader.ReadRows(rows)
		for _, row := range rows[:n] {
			visit(row)
		}
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

func misfit(column output.Column, cell string) string {
	for _, limit := range Limits([]output.Column{column}) {
		if len(cell) > limit.SafeLength {
			return limit.Misfit([]byte(cell))
		}
	}
	return ""
}

func TestValuesThatDoNotFit(t *testing.T) {
	for _, c := range []struct {
		declared     xsd.Type
		cell, remedy string
	}{
		{xsd.Integer, "9223372036854775808", `"decimal(38,0)"`},
		{xsd.Integer, "-9223372036854775809", `"decimal(38,0)"`},
		{xsd.Integer, strings.Repeat("9", 39), `"string"`},
		{xsd.Decimal, ".0000000000000000001", `"decimal(38,19)", or use round(VALUE, 18)`},
		{xsd.Decimal, strings.Repeat("9", 21), `"decimal(38,17)"`},
		{xsd.Decimal, strings.Repeat("9", 39), `"string"`},
		{xsd.Date, "2024-02-29+01:00", "substring("},
		{xsd.Date, "0000-12-31", "1 to 9999"},
		{xsd.Date, "-2024-01-01", "1 to 9999"},
		{xsd.Date, "10000-01-01", "1 to 9999"},
		{xsd.DateTime, "2024-01-01T00:00:00.0000001", "replace("},
		{xsd.DateTime, "0001-01-01T00:00:00+00:01", "1 to 9999"},
		{xsd.DateTime, "9999-12-31T23:59:59-00:01", "1 to 9999"},
		{xsd.DateTime, "9999-12-31T24:00:00", "1 to 9999"},
		{xsd.DateTime, "20240-01-01T00:00:00", "1 to 9999"},
	} {
		if why := misfit(output.Column{Type: c.declared}, c.cell); !strings.Contains(why, c.remedy) {
			t.Errorf("%s: got %q, want %s", c.cell, why, c.remedy)
		}
	}
}

func TestDeclaredTypeDecidesTheStoredOne(t *testing.T) {
	type texts = []string
	of := func(declared xsd.Type) output.Column { return output.Column{Name: "c", Type: declared} }
	decimal := func(precision, scale int) output.Column {
		return output.Column{Name: "c", Type: xsd.Decimal, Digits: xsd.Digits{Precision: precision, Scale: scale}}
	}
	zeros := strings.Repeat("0", 50)
	for _, c := range []struct {
		column output.Column
		cells  texts
		stored string
		want   texts // nil means as written
	}{
		{of(xsd.String), texts{"", " 00420 ", "=1+1", "日本"}, "STRING", nil},
		{of(xsd.Boolean), texts{"1", " true", "0"}, "BOOLEAN", texts{"true", "true", "false"}},
		{of(xsd.Integer), texts{"9223372036854775807", "-9223372036854775808"}, "INT(64,true)", nil},
		{of(xsd.Integer), texts{zeros + "7", " +7 "}, "INT(64,true)", texts{"7", "7"}},
		{of(xsd.Decimal), texts{"1." + zeros, "0.000000000000000001", "-99999999999999999999.999999999999999999"},
			"DECIMAL(38,18)",
			texts{"00000000000000000de0b6b3a7640000", "00000000000000000000000000000001", "b4c4b357a5793b85f675ddc000000001"}},
		{decimal(9, 2), texts{"-9999999.99", "1.500"}, "DECIMAL(9,2)", texts{"-999999999", "150"}},
		{decimal(18, 3), texts{"19.99", "-.125", "5."}, "DECIMAL(18,3)", texts{"19990", "-125", "5000"}},
		{decimal(38, 0), texts{"18446744073709551616.0"}, "DECIMAL(38,0)", texts{"00000000000000010000000000000000"}},
		{decimal(38, 38), texts{".1"}, "DECIMAL(38,38)", texts{"0785ee10d5da46d900f436a000000000"}},
		{of(xsd.Date), texts{"1969-12-31", "2024-02-29Z", "0001-01-01"}, "DATE", texts{"-1", "19782", "-719162"}},
		{of(xsd.DateTime), texts{
			"1969-12-31T23:59:59.5", "1970-01-01T00:00:00.0000010", "1970-01-01T00:00:01Z", "1970-01-01T05:30:02+05:30",
			"1969-12-31T24:00:00-01:00", "9999-12-31T23:59:59.999999",
		}, "TIMESTAMP(isAdjustedToUTC=false,unit=MICROS)",
			texts{"-500000", "1", "1000000", "2000000", "3600000000", "253402300799999999"}},
	} {
		packed := output.Packer{}.AppendRow(nil, [][]byte{nil})
		for _, cell := range c.cells {
			if why := misfit(c.column, cell); why != "" {
				t.Errorf("%s %s", cell, why)
			}
			packed = output.Packer{}.AppendRow(packed, [][]byte{[]byte(cell)})
		}
		file := write(t, []output.Column{c.column}, 1, packed)
		got := texts{file.Schema().Fields()[0].Type().String()}
		eachRow(t, file, func(row parquet.Row) {
			if row[0].Kind() == parquet.FixedLenByteArray {
				got = append(got, fmt.Sprintf("%x", row[0].ByteArray()))
			} else {
				got = append(got, row[0].String())
			}
		})
		if c.want == nil {
			c.want = c.cells
		}
		if diff := cmp.Diff(append(texts{c.stored, "<null>"}, c.want...), got); diff != "" {
			t.Errorf("%q: %s", c.cells, diff)
		}
	}
}

func TestNoRowsStillGivesTheColumnsInOrder(t *testing.T) {
	file := write(t, []output.Column{{Name: "z"}, {Name: "a.b, 名", Type: xsd.Decimal}}, 300, nil)
	if diff := cmp.Diff([][]string{{"z"}, {"a.b, 名"}}, file.Schema().Columns()); diff != "" || file.NumRows() != 0 {
		t.Errorf("%d rows; %s", file.NumRows(), diff)
	}
}

func TestRowsCrossGroups(t *testing.T) {
	const count = rowGroupRows + 2*batchCells
	// The second write is too large to be gathered, and the group ends among the small ones after it.
	packed := make([][]byte, count/1000+1)
	for i := range count {
		number, at := []byte(strconv.Itoa(i)), i/1000
		if at > 1 && at < 100 {
			at = 1
		}
		packed[at] = output.Packer{}.AppendRow(packed[at], [][]byte{number, number})
	}
	file := write(t, []output.Column{{Name: "n", Type: xsd.Integer}, {Name: "s"}}, 1, packed...)
	seen := 0
	eachRow(t, file, func(row parquet.Row) {
		if row[0].Int64() != int64(seen) || string(row[1].ByteArray()) != strconv.Itoa(seen) {
			t.Fatalf("row %d is %v", seen, row)
		}
		seen++
	})
	if seen != count || len(file.RowGroups()) != 2 {
		t.Errorf("%d rows in %d groups", seen, len(file.RowGroups()))
	}
}

func TestLongValuesStayOutOfTheFooter(t *testing.T) {
	value := make([]byte, storeMemory+1)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range value {
		value[i] = 'A' + byte(random.IntN(58))
	}
	file := write(t, []output.Column{{Name: "a,b"}}, 1, output.Packer{}.AppendRow(nil, [][]byte{value}))
	chunk := file.Metadata().RowGroups[0].Columns[0]
	if bounds := chunk.MetaData.Statistics; bounds.MaxValue != nil || bounds.Max != nil || chunk.ColumnIndexOffset != 0 {
		t.Errorf("bound of %d bytes; page index at %d", len(bounds.MaxValue), chunk.ColumnIndexOffset)
	}
	var got []byte
	eachRow(t, file, func(row parquet.Row) { got = row[0].AppendBytes(got) })
	if !bytes.Equal(got, value) {
		t.Errorf("read back %d other bytes", len(got))
	}
}
