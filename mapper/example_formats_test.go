package mapper_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
)

func ExampleChooser_ChooseEach() {
	ctx := context.Background()
	in, err := mapper.Open(mapper.ReadOptions{},
		mapper.Input{Path: "a.xml", Reader: strings.NewReader(`<orders><order id="1"/><order id="2"/></orders>`)},
		mapper.Input{Path: "b.xml", Reader: strings.NewReader(`<stock><item id="x"/><item id="y"/></stock>`)},
		mapper.Input{Path: "c.xml", Reader: strings.NewReader(`<orders><order id="3"/></orders>`)},
	)
	if err != nil {
		log.Fatal(err)
	}
	defer in.Close()
	choices, err := mapper.Chooser{}.ChooseEach(ctx, in)
	if err != nil {
		log.Fatal(err)
	}
	// An Output whose Path is a folder would get orders/order.csv and stock/item.csv.
	discard := mapper.RowFunc(func(*mapper.Row) error { return nil })
	result, err := mapper.Job{Choices: choices, Inputs: in, Sink: discard}.Run(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, loop := range result.Loops {
		fmt.Println(loop.Name, loop.Rows)
	}
	// Output:
	// orders/order 3
	// stock/item 2
}
