package mapper

import "github.com/xmlrows/xmlrows/internal/mapping/conform"

// XSDFindings is where a map and a schema disagree:
//
//	Impossible []MapProblem // steps that match nothing in any valid document
//	Repeated   []MapProblem // places that take one value, and may get several
//	Unread     []string     // paths of required values that no expression reads
//	Partial    bool         // there was too much to look at it all
type XSDFindings = conform.Findings

// Check compares a map with the schema. It needs no document.
func (x *XSD) Check(m *Map) XSDFindings { return conform.Check(m.file, m.plan, x.schema) }
