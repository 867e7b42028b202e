package maps_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/maps"
)

func ExampleText() {
	text, ok := maps.Text("sitemap")
	if !ok {
		log.Fatal("no such map; the choices are ", maps.Names())
	}
	m, err := mapper.Parse("sitemap", text)
	if err != nil {
		log.Fatal(err)
	}
	site := strings.NewReader(`<urlset><url><loc>https://example.com/</loc><priority>0.8</priority></url></urlset>`)
	if _, err := m.Convert(context.Background(), os.Stdout, site, mapper.Format{}, mapper.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Url,Kind,LastModified,ChangeFrequency,Priority,NewsTitle,NewsPublished
	// https://example.com/,url,,,0.8,,
}
