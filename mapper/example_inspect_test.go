package mapper_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
)

// inputsOf makes a stream of a document.
func inputsOf(name, document string) *mapper.Inputs {
	in, err := mapper.Open(mapper.ReadOptions{}, mapper.Input{Path: name, Reader: strings.NewReader(document)})
	if err != nil {
		log.Fatal(err)
	}
	return in
}

func ExampleChooser() {
	in := inputsOf("news.xml", `<rss version="2.0"><channel><item><title>Hello</title></item></channel></rss>`)
	defer in.Close()
	catalog, err := mapper.NewCatalog()
	if err != nil {
		log.Fatal(err)
	}
	choice, err := mapper.Chooser{Catalog: catalog}.Choose(context.Background(), in)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choice.Document, "is", choice.Ready.Name)

	result, err := mapper.Job{Map: choice.Map, Inputs: in, Sink: mapper.RowFunc(func(*mapper.Row) error {
		return nil
	})}.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows, "row")
	// Output:
	// news.xml is rss
	// 1 row
}

func ExampleInspect() {
	in := inputsOf("orders.xml", orders)
	defer in.Close()
	outline, err := mapper.Inspect(context.Background(), in, mapper.InspectOptions{})
	if err != nil {
		log.Fatal(err)
	}
	m, err := mapper.Parse("orders.toml", ordersMap)
	if err != nil {
		log.Fatal(err)
	}
	uses := m.Uses(outline)
	for i, p := range outline.Paths {
		fmt.Println(p.Path, p.Count, p.Samples, uses[i].Read, uses[i].Tables)
	}
	// Output:
	// /Orders 1 [] false []
	// /Orders/Order 2 [] false []
	// /Orders/Order/Item 3 [] false [items]
	// /Orders/Order/Item/@qty 3 [2 1 5] true []
	// /Orders/Order/Customer 1 [Ada] true []
}

func ExampleInfer() {
	text, err := mapper.Infer(context.Background(), inputsOf("orders.xml", orders), mapper.InferOptions{Each: "Item"})
	if err != nil {
		log.Fatal(err)
	}
	m, err := mapper.Parse("inferred.toml", text)
	if err != nil {
		log.Fatal(err)
	}
	_, err = m.Convert(context.Background(), os.Stdout, strings.NewReader(orders), mapper.Format{}, mapper.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// Order_Customer,qty
	// Ada,2
	// Ada,1
	// ,5
}

func ExampleMap_Explain() {
	m, err := mapper.Parse("orders.toml", ordersMap+`columns.Lines = "count(../Item)"`)
	if err != nil {
		log.Fatal(err)
	}
	for _, cost := range m.Explain()[0].Expressions {
		if cost.Name == "Quantity" || cost.Name == "Lines" {
			fmt.Println(cost.Name, "waits for", cost.Waits)
		}
	}
	// Output:
	// Quantity waits for []
	// Lines waits for [the end of /Orders/Order]
}

func ExampleJob_Check() {
	m, err := mapper.Parse("orders.toml", ordersMap)
	if err != nil {
		log.Fatal(err)
	}
	in := inputsOf("orders.xml", `<Orders>
  <Order id="1"><Item qty="2"/><Item qty="two"/><Customer>Ada</Customer></Order>
  <Order id="2"><Item qty="5"/></Order>
  <Order id="3"/>
</Orders>`)
	defer in.Close()
	found, err := mapper.Job{Map: m, Inputs: in}.Check(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	items := found.Tables[0]
	fmt.Println("first row:", items.FirstRows[0].Strings())
	fmt.Println("filled:", items.Counts.Filled, "of", items.Counts.Rows)
	fmt.Println("parents with rows:", items.Parents.WithRows, "of", items.Parents.Count)
	fmt.Println("bad record: line", found.Rejects[0].Line, found.Rejects[0].Field)
	fmt.Println("unread:", found.Unread[0].Path)
	// Output:
	// first row: [main Ada 2]
	// filled: [2 1 2] of 2
	// parents with rows: 2 of 3
	// bad record: line 2 Quantity
	// unread: /Orders/Order/@id
}
