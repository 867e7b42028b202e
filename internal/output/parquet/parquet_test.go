package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xsd"
)

func write(t *testing.T, columns []output.Column, oneOfMany bool, packed []byte) *parquet.File {
	t.Helper()
	var content bytes.Buffer
	table := New(&content, columns, oneOfMany)
	if err := errors.Join(table.Write(packed), table.Close()); err != nil {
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

func TestTypeHoldsEveryValue(t *testing.T) {
	const micro, nano = "TIMESTAMP(isAdjustedToUTC=false,unit=MICROS)", "TIMESTAMP(isAdjustedToUTC=false,unit=NANOS)"
	type texts = []string
	for _, c := range []struct {
		declared xsd.Type
		cells    texts
		stored   string
		want     texts // nil means as written
	}{
		{xsd.String, texts{"", " 00420 ", "=1+1", "日本"}, "STRING", nil},
		{xsd.Boolean, texts{"1", " true", "0"}, "BOOLEAN", texts{"true", "true", "false"}},
		{xsd.Integer, texts{"9223372036854775807", "-9223372036854775808"}, "INT(64,true)", nil},
		{xsd.Integer, texts{"9223372036854775808", "-1", "18446744073709551616"}, "DECIMAL(38,0)",
			texts{"00000000000000008000000000000000", "ffffffffffffffffffffffffffffffff", "00000000000000010000000000000000"}},
		{xsd.Integer, texts{"123456789012345678901234567890123456789"}, "STRING", nil},
		{xsd.Decimal, texts{"19.99", "-.125", "5."}, "DECIMAL(18,3)", texts{"19990", "-125", "5000"}},
		{xsd.Decimal, texts{"1", "0.000000000000000001"}, "DECIMAL(38,18)",
			texts{"00000000000000000de0b6b3a7640000", "00000000000000000000000000000001"}},
		{xsd.Decimal, texts{"12345678901234567890", "0.1234567890123456789"}, "STRING", nil},
		{xsd.Date, texts{"1969-12-31", "2024-02-29"}, "DATE", texts{"-1", "19782"}},
		{xsd.Date, texts{"2024-02-29Z"}, "STRING", nil},
		{xsd.Date, texts{"10000-01-01"}, "STRING", nil},
		{xsd.DateTime, texts{"1969-12-31T23:59:59.5", "1970-01-01T00:00:00.0000010"}, micro, texts{"-500000", "1"}},
		{xsd.DateTime, texts{"1970-01-01T00:00:01.000000001"}, nano, texts{"1000000001"}},
		{xsd.DateTime, texts{"1970-01-01T00:00:01Z", "1970-01-01T00:00:02+00:00"}, "TIMESTAMP(isAdjustedToUTC=true,unit=MICROS)", texts{"1000000", "2000000"}},
		{xsd.DateTime, texts{"2024-01-01T00:00:00+05:30"}, "STRING", nil},
		{xsd.DateTime, texts{"2024-01-01T00:00:00Z", "2024-01-01T00:00:00"}, "STRING", nil},
		{xsd.DateTime, texts{"2024-01-01T00:00:00.0000000001"}, "STRING", nil},
		{xsd.DateTime, texts{"2024-01-01T00:00:00.000000001", "9999-01-01T00:00:00"}, "STRING", nil},
	} {
		packed := output.Packer{}.AppendRow(nil, [][]byte{nil})
		for _, cell := range c.cells {
			packed = output.Packer{}.AppendRow(packed, [][]byte{[]byte(cell)})
		}
		file := write(t, []output.Column{{Name: "c", Type: c.declared}}, false, packed)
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
	file := write(t, []output.Column{{Name: "z"}, {Name: "a.b, 名", Type: xsd.Decimal}}, true, nil)
	if diff := cmp.Diff([][]string{{"z"}, {"a.b, 名"}}, file.Schema().Columns()); diff != "" || file.NumRows() != 0 {
		t.Errorf("%d rows; %s", file.NumRows(), diff)
	}
}

func TestRowsCrossGroups(t *testing.T) {
	const count = rowGroupRows + 2*batchCells
	var packed []byte
	for i := range count {
		number := []byte(strconv.Itoa(i))
		packed = output.Packer{}.AppendRow(packed, [][]byte{number, number})
	}
	file := write(t, []output.Column{{Name: "n", Type: xsd.Integer}, {Name: "s"}}, false, packed)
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
	file := write(t, []output.Column{{Name: "a,b"}}, false, output.Packer{}.AppendRow(nil, [][]byte{value}))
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
