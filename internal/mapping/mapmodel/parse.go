package mapmodel

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// KeyFault is a key that a map cannot have, although the TOML library might take it.
type KeyFault struct {
	At      Pos
	Message string
}

// KeyError lists the keys that are defined twice or nested too deep.
type KeyError []KeyFault

func (e KeyError) Error() string { return e[0].Message }

// Parse reads a file's keys. The error is a KeyError or a toml.ParseError.
func Parse(f *File) (*Node, error) { return (&locator{file: f}).parse() }

func (l *locator) parse() (*Node, error) {
	l.locate()
	if l.tooDeep != nil {
		return nil, l.tooDeep
	}
	var values map[string]any
	if _, err := toml.Decode(l.text, &values); err != nil {
		return nil, err
	}
	if l.repeated != nil {
		return nil, l.repeated
	}
	l.root.bind(values)
	return l.root, nil
}

// bind gives n and the nodes below it the values that the library decoded.
func (n *Node) bind(decoded any) {
	switch value := decoded.(type) {
	case map[string]any:
		for _, child := range n.children {
			child.bind(value[child.Name])
		}
	case []any:
		n.Kind = KindList
		for i, item := range n.Items[:min(len(n.Items), len(value))] {
			item.bind(value[i])
		}
	case []map[string]any:
		n.Kind = KindTableList
	case string:
		n.Kind, n.Text = KindString, value
	case bool:
		n.Kind, n.Text = KindBool, strconv.FormatBool(value)
	case int64:
		n.Kind, n.Text = KindInteger, strconv.FormatInt(value, 10)
	case float64:
		n.Kind, n.Text = KindFloat, strings.ReplaceAll(n.Written, "_", "") // 0.00 keeps its places
	default:
		n.Kind, n.Text = KindDate, n.Written
	}
}

func keyFault(at Pos, format string, args ...any) KeyFault {
	return KeyFault{At: at, Message: fmt.Sprintf(format, args...)}
}
