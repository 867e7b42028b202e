package mapper_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/xmlrows/xmlrows/mapper"
)

// printer is a sink that shows its tables only once the job has succeeded.
type printer struct {
	tables []mapper.Schema
	lines  [][]byte
}

func (p *printer) Begin(_ context.Context, tables []mapper.Schema) (mapper.Transaction, error) {
	p.tables, p.lines = tables, make([][]byte, len(tables))
	return p, nil
}

func (p *printer) NewEncoder(int) mapper.Encoder { return barEncoder{} }

func (p *printer) Write(table int, rows []byte) error {
	p.lines[table] = append(p.lines[table], rows...)
	return nil
}

func (p *printer) Commit(*mapper.Result) error {
	for i, table := range p.tables {
		fmt.Printf("%d columns:\n%s", len(table.Fields), p.lines[i])
	}
	return nil
}

func (p *printer) Abort() { p.lines = nil }

// barEncoder runs on every core.
type barEncoder struct{}

func (barEncoder) AppendRow(dst []byte, cells [][]byte) []byte {
	return append(append(dst, bytes.Join(cells, []byte("|"))...), '\n')
}

// folderOfOrders makes a temporary folder with two files.
func folderOfOrders() string {
	folder, err := os.MkdirTemp("", "orders")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range map[string]string{
		"monday.xml":  `<Orders><Order id="1" by="Ada"/><Order id="2" by="Bo"/></Orders>`,
		"tuesday.xml": `<Orders><Order id="3" by="Cy"/></Orders>`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			log.Fatal(err)
		}
	}
	return folder
}

// Inspect a folder, find its map, and convert it into a sink of one's own.
func ExampleJob() {
	ctx, folder := context.Background(), folderOfOrders()
	defer os.RemoveAll(folder) //nolint:errcheck // it is temporary
	inputs, err := mapper.OpenPaths(mapper.ReadOptions{}, folder)
	if err != nil {
		log.Fatal(err)
	}
	defer inputs.Close()

	outline, err := mapper.Inspect(ctx, inputs, mapper.InspectOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range outline.Paths {
		fmt.Println(path.Path, path.Count)
	}

	catalog, err := mapper.NewCatalog()
	if err != nil {
		log.Fatal(err)
	}
	choice, err := mapper.Chooser{Catalog: catalog}.Choose(ctx, inputs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("inferred:", choice.Ready == nil)

	job := mapper.Job{Map: choice.Map, Inputs: inputs, Sink: &printer{}}
	job.Progress = func(p mapper.Progress) { fmt.Printf("%d%%\n", 100*p.Read/p.Total) }
	result, err := job.Run(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows, "rows from", result.Documents, "files")
	// Output:
	// /Orders 2
	// /Orders/Order 3
	// /Orders/Order/@id 3
	// /Orders/Order/@by 3
	// inferred: true
	// 0%
	// 61%
	// 100%
	// 2 columns:
	// 1|Ada
	// 2|Bo
	// 3|Cy
	// 3 rows from 2 files
}

func ExampleRowFunc() {
	m, err := mapper.Load("../examples/orders/orders.toml")
	if err != nil {
		log.Fatal(err)
	}
	inputs, err := mapper.OpenPaths(mapper.ReadOptions{}, "../examples/orders/*.xml")
	if err != nil {
		log.Fatal(err)
	}
	defer inputs.Close()
	preview := mapper.RowFunc(func(row *mapper.Row) error {
		product, _ := row.Get("Product")
		_, err := fmt.Println(row.Table(), product)
		return err
	})
	if _, err := (mapper.Job{Map: m, Inputs: inputs, Sink: preview, Limit: 2}).Run(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// items Hex key set
	// items 12" pipe wrench
}
