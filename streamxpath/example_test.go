package streamxpath_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/antchfx/xmlquery"

	"github.com/xmlrows/xmlrows/streamxpath"
)

const orders = `<Orders>
  <Order id="1"><Item sku="bolt"><Qty>3</Qty></Item><Item sku="nut"><Qty>1</Qty></Item><Customer>Kade</Customer></Order>
  <Order id="2"><Item sku="hinge"><Qty>2</Qty></Item></Order>
</Orders>`

func Example() {
	query, err := streamxpath.Compile("/Orders/Order/Item[Qty > 1]", []string{"@sku", "../Customer"}, streamxpath.Options{ValuesOnly: true})
	if err != nil {
		log.Fatal(err)
	}
	for match, err := range query.Matches(context.Background(), strings.NewReader(orders)) {
		if err != nil {
			log.Fatal(err)
		}
		sku, _ := match.Value(0)
		customer, known := match.Value(1)
		fmt.Printf("%s %q %v\n", sku, customer, known)
	}
	// Output:
	// bolt "Kade" true
	// hinge "" false
}

func ExampleMatch_Node() {
	query, err := streamxpath.Compile("//Item[@sku = 'nut']", []string{"../Customer"}, streamxpath.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for match, err := range query.Matches(context.Background(), strings.NewReader(orders)) {
		if err != nil {
			log.Fatal(err)
		}
		item, err := match.Node()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(item.OutputXML(true))
		fmt.Println(item.Parent.SelectAttr("id"), xmlquery.FindOne(item, "../Customer").InnerText())
	}
	// Output:
	// <Item sku="nut"><Qty>1</Qty></Item>
	// 1 Kade
}
