package mapper_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
)

const ordersMap = `
[params]
shop = "main"

[loops.items]
each = "/Orders/Order/Item"
columns.Shop = "$shop"
columns.Customer = "../Customer"
columns.Quantity = { value = "@qty", type = "integer" }
`

const orders = `<Orders>
  <Order><Item qty="2"/><Item qty="1"/><Customer>Ada</Customer></Order>
  <Order><Item qty="5"/></Order>
</Orders>`

func ExampleMap_Convert() {
	m, err := mapper.Parse("orders.toml", ordersMap)
	if err != nil {
		log.Fatal(err)
	}
	stats, err := m.Convert(context.Background(), os.Stdout, strings.NewReader(orders), mapper.Format{}, mapper.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stats.Rows, "rows")
	// Output:
	// Shop,Customer,Quantity
	// main,Ada,2
	// main,Ada,1
	// main,,5
	// 3 rows
}

func ExampleMap_Rows() {
	m, err := mapper.Parse("orders.toml", ordersMap)
	if err != nil {
		log.Fatal(err)
	}
	for row, err := range m.Rows(context.Background(), strings.NewReader(orders), mapper.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		customer, present := row.Get("Customer")
		fmt.Printf("%q %t %s\n", customer, present, row.Bytes(2))
	}
	// Output:
	// "Ada" true 2
	// "Ada" true 1
	// "" false 5
}

func ExampleMap_WithParams() {
	m, err := mapper.Parse("orders.toml", ordersMap)
	if err != nil {
		log.Fatal(err)
	}
	outlet, err := m.WithParams(map[string]string{"shop": "outlet"})
	if err != nil {
		log.Fatal(err)
	}
	_, err = outlet.Convert(context.Background(), os.Stdout, strings.NewReader(orders), mapper.Format{Name: "jsonl"}, mapper.Options{Limit: 1})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"Shop":"outlet","Customer":"Ada","Quantity":2}
}

func ExampleOptions_reject() {
	m, err := mapper.Parse("orders.toml", ordersMap)
	if err != nil {
		log.Fatal(err)
	}
	var bad []*mapper.RecordError
	options := mapper.Options{Reject: func(e *mapper.RecordError) error {
		bad = append(bad, e)
		return nil
	}}
	xml := strings.NewReader(`<Orders><Order><Item qty="two"/><Item qty="3"/></Order></Orders>`)
	for row, err := range m.Rows(context.Background(), xml, options) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q\n", row.Strings())
	}
	fmt.Printf("%s of %s\n", bad[0].Field, bad[0].XML)
	// Output:
	// ["main" "" "3"]
	// Quantity of <Item qty="two"/>
}

func ExampleMapError() {
	_, err := mapper.Parse("orders.toml", "[loops.items]\neach = '//Item'\ncolums.Sku = '@sku'")
	if faults, ok := errors.AsType[*mapper.MapError](err); ok {
		for _, p := range faults.Problems {
			fmt.Println(p.Line, p.Message)
		}
	}
	// Output:
	// 3 unknown key "colums"; did you mean "columns"?
}
