package functions

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// base64Bytes compiles the bytes that a value spells. It takes line breaks, the URL alphabet and a lack of padding.
func base64Bytes(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	value := c.Text(e)
	plain, slot := eval.Claim(&c.Slots.Buffers), eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		if text == nil {
			return nil
		}
		digits := m.Buffers[plain][:0]
		for _, b := range text {
			switch {
			case b == '-':
				digits = append(digits, '+')
			case b == '_':
				digits = append(digits, '/')
			case !xmlchar.IsSpace(b):
				digits = append(digits, b)
			}
		}
		encoding := base64.StdEncoding
		if len(m.Keep(plain, digits))%4 != 0 {
			encoding = base64.RawStdEncoding
		}
		data, err := encoding.AppendDecode(m.Buffers[slot][:0], digits)
		if err != nil {
			m.Fail(eval.Quote(text) + " is not base64, or is cut off")
			return nil
		}
		return m.Keep(slot, data)
	}
}

func checkBase64(e *ir.Expr) (int, error) {
	return 1, input.CheckEncoding(ir.Argument(e, 1).Text)
}

func base64Decode(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	decoded, encoding := base64Bytes(c, e.Args[0]), c.Text(ir.Argument(e, 1))
	return func(m *eval.Machine, at eval.Node) []byte {
		data, name := decoded(m, at), encoding(m, at)
		if data == nil || m.Stopped {
			return nil
		}
		text, err := input.DecodeValue(data, string(name))
		switch {
		case err != nil:
			m.Fail("base64-decode(): " + fault.From(err, fault.BadValue).Reason)
		case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
			m.Fail(fmt.Sprintf("base64-decode() gives %s, which is binary or text in another encoding; "+
				"name that, as in base64-decode(Data, 'windows-1252')", eval.Quote(data)))
		}
		return text
	}
}

func sha256OfText(c *eval.Compiler, e *ir.Expr) eval.TextFunc { return hashed(c, c.Text(e.Args[0])) }

func sha256OfBase64(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	return hashed(c, base64Bytes(c, e.Args[0]))
}

// hashed keeps a missing value missing, so that records without one do not share a key.
func hashed(c *eval.Compiler, value eval.TextFunc) eval.TextFunc {
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		data := value(m, at)
		if data == nil {
			return nil
		}
		sum := sha256.Sum256(data)
		return m.Keep(slot, hex.AppendEncode(m.Buffers[slot][:0], sum[:]))
	}
}
