package mapper_test

import (
	"context"
	"fmt"
	"log"

	"github.com/xmlrows/xmlrows/mapper"
)

func ExampleXSD_Draft() {
	schema, err := mapper.LoadXSD("../examples/employers/employers.xsd")
	if err != nil {
		log.Fatal(err)
	}
	text, err := schema.Draft(context.Background(), mapper.DraftOptions{})
	if err != nil {
		log.Fatal(err)
	}
	m, err := mapper.Parse("draft.toml", text)
	if err != nil {
		log.Fatal(err)
	}
	table := m.Tables()[0]
	fmt.Println(table.Name, table.Columns[len(table.Columns)-1])
	// Output: Employee {Wage decimal(11,2)}
}

func ExampleXSD_Check() {
	schema, err := mapper.LoadXSD("../examples/employers/employers.xsd")
	if err != nil {
		log.Fatal(err)
	}
	m, err := mapper.Parse("m.toml", `loops.e = { each = "//Employer", columns.Name = "Employee/FamilyName" }`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(schema.Check(m).Repeated[0].Message)
	// Output: column "Name" takes one value, but //Employer/Employee may repeat
}
