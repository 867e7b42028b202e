package database_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/output/dbtest"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newJob reads each /r/i into the table t. more is the rest of the map.
func newJob(t *testing.T, sink mapper.Sink, more, xml string) mapper.Job {
	t.Helper()
	m, err := mapper.Parse("map.toml", "[loops.t]\neach = '/r/i'\n"+more)
	must(t, err)
	inputs, err := mapper.Open(mapper.ReadOptions{},
		mapper.Input{Path: "in.xml", Reader: strings.NewReader("<r>" + xml + "</r>")})
	must(t, err)
	t.Cleanup(inputs.Close)
	return mapper.Job{Map: m, Inputs: inputs, Sink: sink}
}

// load returns the reasons of the rejects, a line for each.
func load(t *testing.T, db dbtest.DB, how database.IfExists, more, xml string) (rejects string, err error) {
	t.Helper()
	job := newJob(t, database.Sink{Target: db.Target, IfExists: how}, more, xml)
	job.Reject = func(r mapper.Reject) error {
		rejects += r.Reason + "\n"
		return nil
	}
	_, err = job.Run(t.Context())
	return rejects, err
}

func mustLoad(t *testing.T, db dbtest.DB, how database.IfExists, more, xml string) {
	t.Helper()
	if rejects, err := load(t, db, how, more, xml); err != nil || rejects != "" {
		t.Fatal(err, rejects)
	}
}

func expectError(t *testing.T, err error, cause database.Cause, words ...string) {
	t.Helper()
	if failure, ok := errors.AsType[*database.Error](err); !ok || failure.Cause != cause {
		t.Fatalf("got %#v (%[1]v), want cause %d", err, cause)
	}
	expectWords(t, err.Error(), words...)
}

func expectWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in:\n%s", word, text)
		}
	}
}

const (
	twoColumns = "columns.k = '@k'\ncolumns.v = '@v'\n"
	keyed      = "unique = ['k']\n" + twoColumns
)

func TestValuesArriveAsTheyAre(t *testing.T) {
	const columns = `
columns.s = '@s'
columns.n = { value = '@n', type = 'integer' }
columns.d = { value = '@d', type = 'decimal' }
columns.b = { value = '@b', type = 'boolean' }
columns.day = { value = '@day', type = 'date' }
columns.at = { value = '@at', type = 'datetime' }`
	const long = "123456789012345678901234567890123456789012.00000000000000000000000010"
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		mustLoad(t, db, "", columns, `<i s="=1+1" n="+007" d="`+long+`" b="true"
			day="2024-02-29Z" at="2024-01-01T00:30:00.250+01:00"/>
			<i s="\N&#9;a&#10;\.&#13;&#4;é" n="-9223372036854775808" d="-.5" b="0" at="2024-12-31T24:00:00"/>
			<i s="" n=""/><i/>`)
		db.Expect("SELECT s, n, d FROM t", "=1+1|7|"+long+
			" \\N\ta\n\\.\r\x04é|-9223372036854775808|-0.5 |<null>|<null> <null>|<null>|<null>")
		db.Expect("SELECT b, day, at FROM t WHERE b IS NOT NULL", db.Pick(
			"t|2024-02-29|2023-12-31 23:30:00.25 f|<null>|2025-01-01 00:00:00",
			"1|2024-02-29Z|2024-01-01T00:30:00.250+01:00 0|<null>|2024-12-31T24:00:00"))
		db.Expect(db.Pick("SELECT pg_typeof(n)", "SELECT typeof(n)")+" FROM t LIMIT 1", db.Pick("bigint", "integer"))
	})
}

func TestValuesThatDoNotFitAreBadRecords(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		job := newJob(t, database.Sink{Target: db.Target}, "columns.s = 'if (@z) then $nul else string(@s)'\n"+
			"columns.n = { value = '@n', type = 'integer' }\n[params]\nnul = ''",
			`<i z=""/><i n="9223372036854775808"/><i s="ok"/>`)
		var err error
		job.Map, err = job.Map.WithParams(map[string]string{"nul": "a\x00b"})
		must(t, err)
		var rejects strings.Builder
		job.Rejects.Writer = &rejects
		_, err = job.Run(t.Context())
		must(t, err)
		expectWords(t, rejects.String(), "holds a NUL", "decimal(38,0)")
		db.Expect("SELECT s FROM t", "ok")
	})
}

func TestNamesStayNames(t *testing.T) {
	long := strings.Repeat("é", 40)
	var columns string
	for i, name := range []string{`a"; drop table x; --`, long + "1", long + "2", "id", "ID", "xmin", "$1 ?", "@%s"} {
		columns += fmt.Sprintf("columns.%q = 'position() + %d'\n", name, i)
	}
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		db.Rows("CREATE TABLE x (a text)")
		for _, how := range []database.IfExists{database.Fail, database.Append, database.Replace} {
			mustLoad(t, db, how, columns, "<i/>")
		}
		db.Expect(`SELECT "a""; drop table x; --", * FROM t`, "1|1|2|3|4|5|6|7|8")
		if got := db.Tables(); got != "t x" {
			t.Error(got)
		}
	})
}

func TestIfExists(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		const all = "SELECT * FROM t ORDER BY v"
		mustLoad(t, db, "", keyed, `<i k="a" v="1"/><i v="2"/>`)
		_, err := load(t, db, "", keyed, "")
		expectError(t, err, database.Mismatch, "exists already")

		mustLoad(t, db, database.Append, keyed, `<i k="b" v="3"/>`)
		for _, again := range []string{`<i k="a"/>`, `<i v="9"/>`} {
			_, err = load(t, db, database.Append, keyed, `<i k="new"/>`+again)
			expectError(t, err, database.BadRows)
		}
		mustLoad(t, db, database.Merge, keyed, `<i k="a" v="4"/><i v="5"/><i k="" v="6"/>`)
		db.Expect(all, "b|3 a|4 <null>|5 |6")

		db.Rows("CREATE INDEX mine ON t (v)")
		mustLoad(t, db, database.Replace, keyed, `<i k="z" v="7"/>`)
		db.Expect(all, "z|7")
		db.Rows("DROP INDEX mine") // which fails unless it was kept

		mustLoad(t, db, database.Replace, "columns.v = { value = '@v', required = true }", `<i v="8"/><i v="8"/>`)
		db.Expect(all, "8 8")
		if _, err := db.Try("INSERT INTO t VALUES (NULL)"); err == nil {
			t.Error("a required column takes NULL")
		}
	})
}

func TestMergeComparesKeysByValue(t *testing.T) {
	for kind, keys := range map[string][3]string{ // two alike, and another
		"decimal":  {"10.0", "+10", "1"},
		"integer":  {"007", "7", "70"},
		"boolean":  {"true", "1", "0"},
		"date":     {"2024-01-02Z", "2024-01-02", "2024-01-03"},
		"datetime": {"2024-01-02T00:00:00.00010+01:00", "2024-01-01T23:00:00.0001", "2024-01-01T23:00:00.0002Z"},
	} {
		t.Run(kind, func(t *testing.T) {
			dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
				columns := "unique = ['k']\ncolumns.v = '@v'\ncolumns.k.value = '@k'\ncolumns.k.type = '" + kind + "'"
				for i, key := range keys {
					mustLoad(t, db, database.Merge, columns, fmt.Sprintf(`<i k="%s" v="%d"/>`, key, i))
				}
				db.Expect("SELECT v FROM t ORDER BY v", "1 2")
			})
		})
	}
}

func TestMergeIntoTheUsersTable(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		db.Rows("CREATE TABLE t (note text DEFAULT 'new', v text, k text); INSERT INTO t VALUES ('mine', '0', 'a')")
		_, err := load(t, db, database.Merge, keyed, "")
		expectError(t, err, database.Mismatch, `unique constraint on ("k")`)
		_, err = load(t, db, database.Merge, twoColumns, "")
		expectError(t, err, database.Mismatch, "needs a key")

		db.Rows("CREATE UNIQUE INDEX mine ON t (k)")
		mustLoad(t, db, database.Merge, keyed, `<i k="a" v="1"/><i k="b" v="2"/>`)
		_, err = load(t, db, database.Merge, keyed, `<i v="3"/>`)
		expectError(t, err, database.BadRows, "lacks a value of the key")
		db.Expect("SELECT * FROM t ORDER BY k", "mine|1|a new|2|b")
	})
}

func TestMismatchIsExplainedBeforeReading(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		db.Rows("CREATE TABLE t (k text, day integer, more text NOT NULL)")
		_, err := load(t, db, database.Append,
			twoColumns+"columns.day = { value = '@d', type = 'date' }", "<ill-formed")
		expectError(t, err, database.Mismatch, `no column "v"`, "the map's is date", `"more" needs a value`)
	})
}

func TestTheUsersColumnsRoundNothing(t *testing.T) {
	const columns = "columns.Qty = '@q'\ncolumns.Price = '@p'\ncolumns.Code = '@c'\ncolumns.At = '@a'\ncolumns.F = '@f'"
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		db.Rows("CREATE TABLE t (f double precision, at timestamp(0), code varchar(2), " +
			"price numeric(5,2), qty integer)")
		rejects, err := load(t, db, database.Append, columns, `<i q="1" p="2.50" c="éé" f="0.1" a=""/>
			<i q="x"/><i f="0.12345678901234567"/><i p="1.0000000000000000001"/>`+
			db.Pick(`<i p="1.005"/><i q="2147483648"/><i c="abc"/><i a="2024-01-01T00:00:00.5"/>`, ""))
		must(t, err)
		expectWords(t, rejects, "is no integer", "would be rounded")
		db.Expect("SELECT * FROM t", "0.1|<null>|éé|"+db.Pick("2.50", "2.5")+"|1")
	})
}

const parentsAndChildren = `columns.k = '@k'
[loops.c]
in = 't'
each = 'c'
columns.k = '../@k'
columns.text = '.'`

func family(parents int) string {
	var xml strings.Builder
	for i := range parents {
		fmt.Fprintf(&xml, `<i k="%d"><c>%s</c></i>`, i, strings.Repeat("x", 1000))
	}
	return xml.String()
}

func TestTablesTakeTurns(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		xml := family(9000) // twice what may wait
		mustLoad(t, db, "", parentsAndChildren, xml)
		const count = "SELECT count(*), count(DISTINCT k), sum(length(text)) FROM t JOIN c USING (k)"
		db.Expect(count, "9000|9000|9000000")

		db.Rows("DROP TABLE t; DROP TABLE c")
		db.Rows("CREATE TABLE t (k text PRIMARY KEY); CREATE TABLE c (k text REFERENCES t, text text)")
		mustLoad(t, db, database.Append, parentsAndChildren, xml)
		db.Expect(count, "9000|9000|9000000")
		mustLoad(t, db, database.Replace, parentsAndChildren, family(1))
		db.Expect(count, "1|1|1000")
	})
}

func TestSchemaAndPrefixPlaceTheTables(t *testing.T) {
	db := dbtest.Postgres(t)
	schema := db.Text("SELECT current_schema()") + `"x`
	quoted := `"` + strings.ReplaceAll(schema, `"`, `""`) + `"`
	sink := database.Sink{Target: db.Target, Schema: schema, TablePrefix: "p_"}
	_, err := newJob(t, sink, twoColumns, `<i k="a"/>`).Run(t.Context())
	must(t, err)
	db.Expect("SELECT k FROM "+quoted+".p_t", "a")
	db.Rows("DROP SCHEMA " + quoted + " CASCADE")
}

func TestDDLMakesTablesThatLoadsTake(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		schemas, err := newJob(t, nil, keyed, "").Schemas()
		must(t, err)
		statements, err := database.Sink{}.DDL(database.Dialect(db.Pick("postgres", "sqlite")), schemas)
		must(t, err)
		db.Rows(statements)
		mustLoad(t, db, database.Merge, keyed, `<i v="1"/>`)
		mustLoad(t, db, database.Merge, keyed, `<i v="2"/>`)
		db.Expect("SELECT v FROM t", "2")
	})
}
