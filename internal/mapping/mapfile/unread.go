package mapfile

import "github.com/xmlrows/xmlrows/internal/mapping/mapmodel"

// unread reads what becomes of values that no expression reads.
func (d *decoder) unread(root *mapmodel.Node) {
	document := &d.m.Spec.Document
	mode, ignore := root.Child("unread"), root.Child("ignore")
	if d.isText(mode) {
		document.RefusesUnread = mode.Text == "error"
		if !document.RefusesUnread && mode.Text != "allow" {
			d.addf(mode.ValueAt, `unread is "error" or "allow", not %q`, mode.Text)
		}
	}
	if ignore != nil && mode == nil {
		d.m.Warnings = append(d.m.Warnings, d.m.Name+`: ignore has no effect without unread = "error"`)
	}
	for _, path := range d.texts(ignore) {
		document.Ignore = append(document.Ignore, d.expr(path))
	}
}
