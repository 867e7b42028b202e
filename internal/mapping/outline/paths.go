package outline

// The kinds of Path.
const (
	ElementKind   = "element"
	AttributeKind = "attribute"
)

// Path is one line of an outline. Package mapper documents its fields.
type Path struct {
	Path      string   `json:"path"`
	Kind      string   `json:"kind"`
	Name      string   `json:"name"`
	Namespace string   `json:"namespace,omitempty"`
	Count     int64    `json:"count"`
	Least     int64    `json:"least"`
	Most      int64    `json:"most"`
	Repeats   bool     `json:"repeats"`
	Filled    int64    `json:"filled"`
	Mixed     bool     `json:"mixed,omitempty"`
	Recursive bool     `json:"recursive,omitempty"`
	SameAs    string   `json:"same_as,omitempty"`
	Samples   []string `json:"samples,omitempty"`
	Depth     int      `json:"-"`
}

// Node is what a Path stands for: an element, or one of its attributes.
type Node struct {
	Element   *Element
	Attribute Name // zero for the element itself
}

// Paths lists each element, followed by its attributes and its children. The nodes are in the same order.
func (o *Outline) Paths() (paths []Path, nodes []Node) {
	shownAt := map[*Element]string{}
	var visit func(parent *Element, path string, depth int)
	visit = func(parent *Element, path string, depth int) {
		for _, a := range parent.Attributes {
			line := Path{
				Path: path + "/@" + a.Written, Kind: AttributeKind, Name: a.Written, Namespace: a.URI, Count: a.Count,
				Most: max(a.Most, 1), Filled: a.Filled, Samples: a.Samples, Depth: depth,
			}
			if a.Count >= parent.Count && a.Local != Other {
				line.Least = 1
			}
			paths = append(paths, line)
			nodes = append(nodes, Node{parent, a.Name})
		}
		for _, c := range parent.Children {
			line := Path{
				Path: path + "/" + c.Written, Kind: ElementKind, Name: c.Written, Namespace: c.URI, Count: c.Total,
				Least: parent.Least(c), Most: c.Most, Repeats: c.Most > 1, Recursive: c.IsRecursive(),
				SameAs: shownAt[c.Element], Depth: depth,
			}
			nodes = append(nodes, Node{Element: c.Element})
			if line.SameAs != "" {
				paths = append(paths, line)
				continue
			}
			line.Filled, line.Samples, line.Mixed = c.Text.Filled, c.Text.Samples, c.IsMixed()
			paths = append(paths, line)
			shownAt[c.Element] = line.Path
			visit(c.Element, line.Path, depth+1)
		}
	}
	visit(o.Document, "", 0)
	return paths, nodes
}

// Child returns the element of that name directly in e, or nil.
func (e *Element) Child(name Name) *Element {
	if c := e.children[name]; c != nil {
		return c.Element
	}
	return nil
}
