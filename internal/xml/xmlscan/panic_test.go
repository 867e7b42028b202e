package xmlscan_test

import (
	"io"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

type panicker struct{}

func (panicker) Read([]byte) (int, error) { panic("boom") }

func TestPanicOnHelperEndsTheBlocks(t *testing.T) {
	text := strings.NewReader("<r>" + strings.Repeat("<a/>", 100))
	o := xmlscan.Options{BlockSize: 64}
	stream := xmlscan.NewStream(o)
	defer stream.Close()
	stream.Reset(io.MultiReader(text, panicker{}), text)
	var err error
	for b := range stream.Blocks(t.Context(), xmlscan.NewScanner(o), xmlscan.NewHelpers(o, 3)...) {
		if b.Err != nil {
			err = b.Err.InFile("in.xml")
		}
	}
	if !fault.IsPanic(err) {
		t.Errorf("got %v", err)
	}
}
