package mapper_test

import (
	"io"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

func BenchmarkConvert(b *testing.B) {
	for name, xml := range map[string]string{"small": manyOrders(20), "large": manyOrders(500_000)} {
		b.Run(name, func(b *testing.B) {
			m := parse(b, ordersMap)
			b.SetBytes(int64(len(xml)))
			for b.Loop() {
				if _, err := m.Convert(b.Context(), io.Discard, strings.NewReader(xml), mapper.Format{}, mapper.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRows(b *testing.B) {
	m, xml := parse(b, ordersMap), manyOrders(500_000)
	b.SetBytes(int64(len(xml)))
	for b.Loop() {
		for _, err := range m.Rows(b.Context(), strings.NewReader(xml), mapper.Options{}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
