package mapper_test

import (
	"context"
	"fmt"
	"log"

	"github.com/xmlrows/xmlrows/mapper"
)

func ExampleChunkReader_Read() {
	m, err := mapper.Load("../examples/orders/orders.toml")
	if err != nil {
		log.Fatal(err)
	}
	reader, err := m.NewChunkReader(3, mapper.Options{})
	if err != nil {
		log.Fatal(err)
	}
	cursor := "" // store it anywhere: another process can go on from it
	for {
		chunk, err := reader.Read(context.Background(), "../examples/orders/orders.xml", cursor)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("rows:", len(chunk.Rows), "eof:", chunk.EOF)
		if cursor = chunk.Cursor; chunk.EOF {
			break
		}
	}
	// Output:
	// rows: 3 eof: false
	// rows: 1 eof: true
}

func ExampleChunkReader_All() {
	m, err := mapper.Load("../examples/employers/employers.toml")
	if err != nil {
		log.Fatal(err)
	}
	reader, err := m.NewChunkReader(2, mapper.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for chunk, err := range reader.All(context.Background(), "../examples/employers/employers.xml", "") {
		if err != nil {
			log.Fatal(err)
		}
		for _, row := range chunk.Rows {
			employer, _ := row.Get("Employer")
			name, _ := row.Get("Name")
			fmt.Println(name, "at", employer)
		}
		fmt.Println("up to line", chunk.Line)
	}
	// Output:
	// T. Bakker at Kade & Zn, BV
	// Z. Öztürk at Kade & Zn, BV
	// up to line 33
	// A. Reed at Harbor Tools
	// up to line 42
}
