package dtd

import (
	"html"
	"strings"
	"sync"
)

// builtIns remembers the HTML names met so far, of which there are about 2,100.
var builtIns struct {
	sync.RWMutex
	byName map[string]*Entity
}

// isPredefined reports whether name is one of the five that a DTD cannot change.
func isPredefined(name string) bool {
	return name == "lt" || name == "gt" || name == "amp" || name == "quot" || name == "apos"
}

// builtIn returns the entity that HTML gives that name, or nil. HTML has XML's five too.
func builtIn(name []byte) *Entity {
	builtIns.RLock()
	e := builtIns.byName[string(name)]
	builtIns.RUnlock()
	if e != nil {
		return e
	}
	text := html.UnescapeString("&" + string(name) + ";")
	// The library leaves the tail of an unknown name: "&notit;" becomes "¬it;".
	if text != ";" && strings.HasSuffix(text, ";") {
		return nil
	}
	e = &Entity{Text: []byte(text), Plain: true, Size: len(text), builtIn: true}
	builtIns.Lock()
	defer builtIns.Unlock()
	if builtIns.byName == nil {
		builtIns.byName = map[string]*Entity{}
	}
	builtIns.byName[string(name)] = e
	return e
}
