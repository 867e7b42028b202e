package mapper_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/xmlrows/xmlrows/mapper"
)

func parse(t testing.TB, text string) *mapper.Map {
	t.Helper()
	m, err := mapper.Parse("map.toml", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func manyOrders(n int) string {
	return "<Orders>" + strings.Repeat(`<Order><Customer>Ada</Customer><Item qty="2"/></Order>`, n) + "</Orders>"
}

// collect returns the rows as text, and the error that ends them.
func collect(ctx context.Context, m *mapper.Map, r io.Reader, o mapper.Options) (rows []string, _ error) {
	for row, err := range m.Rows(ctx, r, o) {
		if err != nil {
			return rows, err
		}
		rows = append(rows, row.Table()+":"+strings.Join(row.Strings(), ","))
	}
	return rows, nil
}

func TestMissingDiffersFromEmpty(t *testing.T) {
	m := parse(t, `loops.rows = { each = "/r", columns = { empty = "a", missing = "b" } }`)
	var got []string
	for row, err := range m.Rows(t.Context(), strings.NewReader("<r><a/></r>"), mapper.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		for i := range row.Len() {
			got = append(got, fmt.Sprintf("%#v", row.Bytes(i)))
		}
	}
	if want := []string{"[]byte{}", "[]byte(nil)"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestErrorsAreTyped(t *testing.T) {
	m := parse(t, ordersMap)
	o := mapper.Options{Name: "in.xml"}

	rows, err := collect(t.Context(), m, strings.NewReader("<Orders><Order><Item qty='1'/></Order>\n<Order><Item qty='x'/></Order></Orders>"), o)
	if e, ok := errors.AsType[*mapper.RecordError](err); !ok || e.File != "in.xml" || e.Line != 2 || len(rows) != 1 {
		t.Errorf("a bad record gave %v after %v", err, rows)
	}
	_, err = collect(t.Context(), m, strings.NewReader("<Orders><Order>"), o)
	if _, ok := errors.AsType[*mapper.DocumentError](err); !ok {
		t.Errorf("a cut-off document gave %#v", err)
	}
	broken := errors.New("cable cut")
	for _, start := range []string{"", manyOrders(50_000)[:1<<20]} {
		_, err = collect(t.Context(), m, io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), o)
		if _, ok := errors.AsType[*mapper.DocumentError](err); !ok || !errors.Is(err, broken) {
			t.Errorf("a read that failed after %d bytes gave %#v", len(start), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = collect(ctx, m, strings.NewReader(orders), o); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gave %v", err)
	}
	for _, o := range []mapper.Options{{Jobs: -1}, {Encoding: "klingon"}, {Tables: []string{"absent"}}} {
		if rows, err := collect(t.Context(), m, strings.NewReader(orders), o); err == nil {
			t.Errorf("%+v gave %v", o, rows)
		}
	}
}

func TestLeavingTheLoopStopsReading(t *testing.T) {
	r := strings.NewReader(manyOrders(1_000_000))
	for _, err := range parse(t, ordersMap).Rows(t.Context(), struct{ io.Reader }{r}, mapper.Options{Jobs: 2}) {
		if err != nil {
			t.Fatal(err)
		}
		break
	}
	if r.Len() == 0 {
		t.Error("the whole input was read")
	}
}

func TestRowsAllocatesNothingPerRow(t *testing.T) {
	const rows = 200_000
	m, xml := parse(t, ordersMap), manyOrders(rows)
	allocations := testing.AllocsPerRun(1, func() {
		seen := 0
		for row, err := range m.Rows(t.Context(), strings.NewReader(xml), mapper.Options{Jobs: 1}) {
			if err != nil {
				t.Fatal(err)
			}
			seen += len(row.Bytes(2))
		}
		if seen != rows {
			t.Fatalf("%d rows, want %d", seen, rows)
		}
	})
	if allocations > rows/50 {
		t.Errorf("%.0f allocations for %d rows", allocations, rows)
	}
}

func TestOneMapServesManyGoroutines(t *testing.T) {
	m := parse(t, ordersMap)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			own, err := m, error(nil)
			shop := "main"
			if i%2 == 1 {
				shop = fmt.Sprint(i)
				if own, err = m.WithParams(map[string]string{"shop": shop}); err != nil {
					t.Error(err)
					return
				}
			}
			rows, err := collect(t.Context(), own, strings.NewReader(manyOrders(500)), mapper.Options{})
			if want := slices.Repeat([]string{"items:" + shop + ",Ada,2"}, 500); err != nil || !slices.Equal(rows, want) {
				t.Errorf("shop %s: %d rows, error %v", shop, len(rows), err)
			}
		})
	}
	group.Wait()
}

func TestLoadFSWithLookupDTDAndSeveralTables(t *testing.T) {
	const text = `lookups.c = { file = "c.csv", key = "k", value = "v" }
		loops.a = { each = "/r/a", columns.a = "lookup('c', .)" }
		loops.b = { each = "/r/b", columns = { b = { value = ".", type = "integer" }, c = "@absent" } }`
	m, err := mapper.LoadFS(fstest.MapFS{"maps/m.toml": {Data: []byte(text)}, "maps/c.csv": {Data: []byte("k,v\nNL,Netherlands\n")}}, "maps/m.toml")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(m.Tables()), "[{a [{a string}]} {b [{b integer} {c string}]}]"; got != want {
		t.Errorf("tables %s, want %s", got, want)
	}
	var warnings []string
	rows, err := collect(t.Context(), m, strings.NewReader(`<!DOCTYPE r SYSTEM "r.dtd"><r><a>&nl;</a><b>1</b></r>`), mapper.Options{
		Tables: []string{"a", "b"}, DTD: []byte(`<!ENTITY nl "NL">`),
		Warn: func(message string) { warnings = append(warnings, message) },
	})
	slices.Sort(rows)
	if want := []string{"a:Netherlands", "b:1,"}; err != nil || !slices.Equal(rows, want) || len(warnings) != 1 {
		t.Errorf("got %v, %v and warnings %q; want %v and one warning", rows, err, warnings, want)
	}
	if _, err := mapper.Parse("m.toml", text); err == nil || !strings.Contains(err.Error(), "use Load") {
		t.Errorf("Parse of a map with a lookup file gave %v", err)
	}
}
