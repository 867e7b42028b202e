package csvinput

import (
	"bufio"
	"cmp"
	"io"
	"math"
	"slices"
	"sync"
)

const (
	// placeSpacing is the most XML that a jump makes in vain: some 50 microseconds of work.
	placeSpacing = 16 << 10
	// maxPlaces take 200 KB. The newer half covers more than the engine reads ahead.
	maxPlaces = 8192
)

// View is the XML of a stored text, readable at any offset. It makes that XML
// afresh from the nearest place that it has passed or been told of.
type View struct {
	layout *Layout
	text   io.ReaderAt

	mutex  sync.Mutex
	places []LineStart // in order
	live   *transcoder
	offset int64 // of live's next byte
}

// View returns the XML that Open gave for the same text.
func (l *Layout) View(text io.ReaderAt) *View {
	return &View{layout: l, text: text, places: []LineStart{l.first}}
}

// ReadAt implements io.ReaderAt.
func (v *View) ReadAt(p []byte, offset int64) (int, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if at := v.before(offset); v.live == nil || v.offset > offset || v.offset < at.XML && at.XML <= offset {
		v.restart(at, offset < at.XML)
	}
	skipped, err := io.CopyN(io.Discard, v.live, offset-v.offset)
	if v.offset += skipped; err != nil {
		return 0, err
	}
	n, err := v.live.Read(p)
	v.offset += int64(n)
	return n, err
}

func (v *View) restart(at LineStart, fromStart bool) {
	text := io.Reader(io.NewSectionReader(v.text, at.CSV, math.MaxInt64-at.CSV))
	if v.layout.bareCR {
		text = crLines{bufio.NewReader(text)}
	}
	v.live, v.offset = v.layout.transcode(newRecords(text, v.layout.dialect, at), fromStart), at.XML
	if fromStart {
		v.offset = 0
	}
	v.live.passed = func(from, to LineStart) {
		if from.XML/placeSpacing != to.XML/placeSpacing {
			v.remember(to)
		}
	}
}

// Before returns a known place at or not far before an offset that has been read.
func (v *View) Before(offset int64) LineStart {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.before(offset)
}

// Remember takes a place that another View of the same text has given.
func (v *View) Remember(p LineStart) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.remember(p)
}

func (v *View) search(offset int64) (int, bool) {
	return slices.BinarySearchFunc(v.places, offset, func(p LineStart, offset int64) int { return cmp.Compare(p.XML, offset) })
}

func (v *View) before(offset int64) LineStart {
	after, _ := v.search(offset + 1)
	return v.places[max(after-1, 0)]
}

func (v *View) remember(p LineStart) {
	if at, known := v.search(p.XML); !known && at > 0 {
		v.places = slices.Insert(v.places, at, p)
	}
	if len(v.places) > maxPlaces { // drop every other one of the older half
		for i := range maxPlaces / 4 {
			v.places[i] = v.places[2*i]
		}
		v.places = slices.Delete(v.places, maxPlaces/4, maxPlaces/2)
	}
}
