// Command rowiter times the library's row iterator. It reads every cell, and
// prints the number of rows and of bytes in them.
//
//	rowiter MAP FILE
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/xmlrows/xmlrows/mapper"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: rowiter MAP FILE")
	}
	m, err := mapper.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	file, err := os.Open(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	var rows, size int
	for row, err := range m.Rows(context.Background(), file, mapper.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		rows++
		for i := range row.Len() {
			size += len(row.Bytes(i))
		}
	}
	fmt.Println(rows, size)
}
