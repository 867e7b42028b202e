package mapper_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
)

func ExampleXSD_Validate() {
	schema, err := mapper.LoadXSD("../examples/employers/employers.xsd")
	if err != nil {
		log.Fatal(err)
	}
	document := strings.NewReader(`<Message xmlns="urn:example:payroll"><MsgProperties/></Message>`)
	in, err := mapper.Open(mapper.ReadOptions{}, mapper.Input{Path: "march.xml", Reader: document})
	if err != nil {
		log.Fatal(err)
	}
	found, err := schema.Validate(context.Background(), in, mapper.ValidateOptions{
		Violation: func(v mapper.Violation) error {
			fmt.Printf("%d:%d: %s\n", v.Line, v.Column, v.Reason)
			return nil
		},
	})
	fmt.Println(found.InvalidFiles, err)
	// Output:
	// 1:38: <MsgProperties> ends too soon; expected <MsgId>
	// 1:54: <Message> ends too soon; expected <Employer>
	// 1 <nil>
}
