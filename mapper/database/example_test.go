package database_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

// A job that is run again with its LoadID, as after a crash, adds no rows.
func ExampleSink() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder) //nolint:errcheck // an example

	m, err := mapper.Load("../../examples/orders/orders.toml")
	if err != nil {
		log.Fatal(err)
	}
	sink := database.Sink{
		Target:   filepath.Join(folder, "shop.sqlite"),
		IfExists: database.Append,
		LoadID:   "upload 41",
		Repeated: func() { fmt.Println("it was loaded before") },
	}
	for range 2 {
		inputs, err := mapper.OpenPaths(mapper.ReadOptions{}, "../../examples/orders/orders.xml")
		if err != nil {
			log.Fatal(err)
		}
		_, err = mapper.Job{Map: m, Inputs: inputs, Sink: sink}.Run(context.Background())
		inputs.Close()
		fmt.Println("error:", err)
	}
	// Output:
	// error: <nil>
	// it was loaded before
	// error: <nil>
}
