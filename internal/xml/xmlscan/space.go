package xmlscan

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// An element with xml:space has a Name of its own. Its descendants inherit the
// setting through their Names, and a guess of the open elements is checked for it.

// isSpace goes by the spelling, since no other prefix can be bound to xml's namespace.
func (a *rawAttribute) isSpace() bool { return string(a.name) == "xml:space" }

// appendSpaceKey spells the tag's xml:space, if it has one: a space, what it
// asks for, and whether it is the last of several attributes.
//
// That last form, usual in MediaWiki's dumps, gets a shape in which no tag can
// be predicted to its end without an edge that includes the attribute. So the
// opening edge need not show it.
func (s *Scanner) appendSpaceKey(key []byte) []byte {
	for i := range s.attrs {
		if !s.attrs[i].isSpace() {
			continue
		}
		from := len(key)
		key = s.appendValue(key, &s.attrs[i])
		switch string(xmlchar.Trim(key[from:])) {
		case "preserve":
			key = append(key[:from], " preserve"...)
		case "default":
			key = append(key[:from], " default"...)
		default:
			key = append(key[:from], " other"...) // XML lets a reader ignore it
		}
		if i > 0 && i == len(s.attrs)-1 {
			key = append(key, " last"...)
		}
		break
	}
	return key
}

// cutSpaceKey splits an element's name from what appendSpaceKey has added.
func cutSpaceKey(key string, inherited bool) (raw string, keepsSpace bool) {
	raw, space, _ := strings.Cut(key, " ")
	return raw, strings.HasPrefix(space, "preserve") || inherited && !strings.HasPrefix(space, "default")
}
