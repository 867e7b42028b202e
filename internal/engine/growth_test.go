package engine

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// linearColumns are joins and look-backs from /R/L that take time in proportion to the document.
var linearColumns = []string{
	"../L[@id = current()/@ref and @g = current()/@g]/Amt",
	"../L[@g = $g][@id = current()/@ref]/Amt",
	"$all[current()/@ref = @id]/Amt",
	"count(../L[@id = current()/@ref or @k = current()/@k])",
	"../L[@g = $g and (@id = current()/@ref or @id = current()/@id)][1]/Amt",
	"../L[@id = current()/@id - 1]/Amt",
	"../L[concat(@g, '-', @id) = concat($g, '-', current()/@ref)]/Amt",
	"count(../L[@id = tokenize(concat(current()/@ref, ' 7'))])",
	"count(../L[Item[@sku = current()/@id]])",
	"count(../L[Item/@sku = current()/@id][Amt > 10])",
	"sum($same/Amt)",
	"Amt div sum(../L[@g = $g]/(Amt * 2))",
	"avg(//L[@g = $g and Amt > 0]/Amt)",
	"Amt = max($same/Amt)",
	"count(distinct-values($same/@k))",
	"string-join(distinct-values(../L[@g = $g]/Amt), ' ')",
	"count(../L[@g = $g or @g = 'g1'])",
	"count(preceding-sibling::L[@g = $g]) + 1",
	"sum(preceding-sibling::L[@g = $g]/Amt) + Amt",
	"max(preceding-sibling::L[@g = $g]/@date)",
	"sum(following-sibling::L/Amt)",
	"min(following-sibling::L[@g = $g]/Amt)",
	"not(following-sibling::L[@g = $g])",
	"following-sibling::L[@g = $g][1]/Amt",
	"preceding-sibling::L[@g = $g][last()]/@id",
	"preceding-sibling::L[@g = $g or @k = current()/@k][2]/@id",
	"(preceding-sibling::L[@g = $g]/Amt)[last()]",
	"avg(preceding-sibling::L[position() <= 3]/Amt)",
	"avg(preceding-sibling::L[@g = $g][position() < 4]/Amt)",
	"sum(preceding::L[@g = $g]/Amt)",
	"count(preceding::*)",
	"following::L[@g = $g][1]/@id",
	"sum(following::Amt)",
	"@g = following-sibling::L/@g",
	"@g = preceding::L/@g",
	"preceding-sibling::L[@g = $g]/Amt = '7.50'",
	"sum((preceding-sibling::L | .)/Amt)",
	"sum((preceding-sibling::L | .)[@g = $g]/Amt)",
	"max(Amt | following-sibling::L[@g = $g]/Amt)",
	"count(preceding-sibling::H | preceding-sibling::L)",
	"count(../L[Amt > current()/Amt]) + 1",
	"sum($same[@date <= current()/@date]/Amt)",
	"sum($same[@id > $i - 100 and @id <= $i]/Amt)",
	"$same[Amt < current()/Amt][last()]/@id",
	"../L[$i + 1]/Amt",
	"../L[last() - $i]/Amt",
	"$same[position() = current()/@id]/Amt",
	"sum(../L[position() >= $i - 2 and position() <= $i]/Amt)",
	"sum(../L[position() <= $i]/Amt)",
	"sum(../L[preceding-sibling::H[1]/@id = current()/preceding-sibling::H[1]/@id]/Amt)",
	"count(preceding-sibling::L[generate-id(preceding-sibling::H[1]) = generate-id(current()/preceding-sibling::H[1])])",
	"count(../L[@g = $g and @id != current()/@id])",
}

func explainColumn(t *testing.T, column string) spec.Explanation {
	t.Helper()
	l := tableOf("/R/L", column)
	l.Columns[0].Value.ID = 1
	for _, stash := range [][2]string{{"i", "position()"}, {"g", "@g"}, {"all", "/R/L"}, {"same", "$all[@g = $g]"}} {
		l.Stash = append(l.Stash, spec.Named{Name: stash[0], Expr: spec.Expr{Text: stash[1]}})
	}
	all := mustCompile(t, l).Explain()
	return all[len(all)-1]
}

func TestExplainTellsWhatIsQuadratic(t *testing.T) {
	for _, column := range linearColumns {
		if e := explainColumn(t, column); e.Scans != nil {
			t.Errorf("%s is said to go through %v", column, e.Scans)
		}
	}
	for _, column := range []string{
		"count(../L[contains(@k, current()/@id)])",
		"../L[matches(@k, $g)][@id = current()/@ref]/Amt",
		"count(preceding-sibling::L[Amt > current()/Amt])",
		"string-join(preceding-sibling::L/@id)",
		"sum(../L/(Amt * current()/Amt))",
		"count(distinct-values(following-sibling::L/@g))",
		"string-join(../L[position() < $i]/@id)",
	} {
		if e := explainColumn(t, column); e.Scans == nil {
			t.Errorf("%s is not said to be quadratic", column)
		}
	}
	if e := explainColumn(t, "count($same[contains(@k, current()/@id)])"); e.Scans != nil || e.ScansByKey == nil {
		t.Errorf("a test after a key is explained as %+v", e)
	}
}
