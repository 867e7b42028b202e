// Command xmlquery is a yardstick: it flattens a file with xmlquery's StreamParser.
//
//	xmlquery RECIPE_JSON FILE
package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"path"
	"slices"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"
)

// recipe is one entry of ../recipes.json.
type recipe struct {
	// Carried values are streamed apart, because the parser deletes what came before a unit.
	Carried     []struct{ Name, Element, Path string }
	Unit        string
	UnitColumns [][2]string
	Rows        string
	RowColumns  [][2]string
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: xmlquery RECIPE_JSON FILE")
	}
	var r recipe
	if err := json.Unmarshal([]byte(os.Args[1]), &r); err != nil {
		log.Fatal(err)
	}
	file, err := os.Open(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	if err := flatten(r, bufio.NewReaderSize(file, 1<<18), csv.NewWriter(bufio.NewWriterSize(os.Stdout, 1<<18))); err != nil {
		log.Fatal(err)
	}
}

func flatten(r recipe, in io.Reader, out *csv.Writer) error {
	var header []string
	var paths []*xpath.Expr
	streamed, carriers := r.Unit, map[string]int{}
	for i, c := range r.Carried {
		header, paths = append(header, c.Name), append(paths, xpath.MustCompile(c.Path))
		streamed += "|" + c.Element
		carriers[path.Base(c.Element)] = i
	}
	for _, c := range slices.Concat(r.UnitColumns, r.RowColumns) {
		header, paths = append(header, c[0]), append(paths, xpath.MustCompile(c[1]))
	}
	rows, cells := xpath.MustCompile(r.Rows), make([]string, len(header))
	fill := func(node *xmlquery.Node, from, to int) {
		for i := from; i < to; i++ {
			cells[i] = xmlquery.QuerySelector(node, paths[i]).InnerText()
		}
	}
	firstRowColumn := len(r.Carried) + len(r.UnitColumns)

	parser, err := xmlquery.CreateStreamParser(in, streamed)
	if err != nil {
		return err
	}
	if err := out.Write(header); err != nil {
		return err
	}
	for {
		node, err := parser.Read()
		if errors.Is(err, io.EOF) {
			out.Flush()
			return out.Error()
		}
		if err != nil {
			return err
		}
		if i, ok := carriers[node.Data]; ok {
			fill(node, i, i+1)
			continue
		}
		fill(node, len(r.Carried), firstRowColumn)
		for _, row := range xmlquery.QuerySelectorAll(node, rows) {
			fill(row, firstRowColumn, len(cells))
			if err := out.Write(cells); err != nil {
				return err
			}
		}
	}
}
