package fields

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

var dialects = []Options{
	{Delimiter: ','},
	{Delimiter: ',', Suspects: []Suspect{{"=\x00\xE3", "="}, {"+", "|"}, {"+\x00", "(!$"}, {"=-", "abxy"}}},
	{Delimiter: '|', Suspects: []Suspect{{"=+", "|"}, {"=+", "("}}},
	{Delimiter: '\t', QuoteAll: true, Suspects: []Suspect{{"=+\x00", "="}, {"+", "("}}},
	{Delimiter: '§', Suspects: []Suspect{{"=", "="}}},
}

// fieldByDefinition follows RFC 4180 and the comment on Options.
func fieldByDefinition(o Options, cell []byte) (field string, suspect bool) {
	field = string(cell)
	if o.QuoteAll || strings.ContainsAny(field, "\"\r\n") || strings.Contains(field, string(o.Delimiter)) {
		field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
	}
	for _, s := range o.Suspects {
		suspect = suspect || len(cell) > 0 && strings.IndexByte(s.Starts, cell[0]) >= 0 && bytes.ContainsAny(cell, s.Marks)
	}
	return field + string(o.Delimiter), suspect
}

// checkFields writes cells in every dialect with every kernel, into a buffer
// with the given spare capacity.
func checkFields(t *testing.T, cells [][]byte, spare int) {
	t.Helper()
	const prefix, canary = "before", "canary"
	for _, o := range dialects {
		f := New(o)
		for k := range f.kernel + 1 {
			f.kernel, f.trusting.kernel = k, k
			end := len(prefix) + spare
			buffer := []byte(prefix + strings.Repeat(`"`, spare) + strings.Repeat(canary, 20))
			got, want := buffer[:len(prefix):end], prefix
			for rest := cells; len(rest) > 0; {
				room := cap(got)
				var done int
				if got, done = f.AppendRun(got, rest); cap(got) != room {
					t.Fatalf("kernel %d grew dst", k)
				}
				for _, cell := range rest[:done] {
					field, suspect := fieldByDefinition(o, cell)
					if want += field; suspect {
						t.Fatalf("kernel %d, %+v: passed the suspect %q", k, o, cell)
					}
				}
				if rest = rest[done:]; len(rest) > 0 {
					field, _ := fieldByDefinition(o, rest[0])
					got, want, rest = f.Append(got, rest[0]), want+field, rest[1:]
				}
			}
			if string(got) != want {
				t.Fatalf("kernel %d, %+v, cells %q:\n got %q\nwant %q", k, o, cells, got, want)
			}
			if string(buffer[end:]) != strings.Repeat(canary, 20) {
				t.Fatalf("kernel %d, %+v, cells %q: wrote past %d spare bytes", k, o, cells, spare)
			}
		}
	}
}

func TestFieldsEachMarkAtEachPlace(t *testing.T) {
	for size := 1; size <= 131; size++ {
		var cells [][]byte
		for at := range size {
			// What follows a cell in memory must not count.
			cell := []byte("+" + strings.Repeat("x", size-1) + `",=`)[:size]
			cell[at] = "\",\r\n("[(at+size)%5]
			cells = append(cells, cell, cell[:at], nil)
		}
		checkFields(t, cells, 1<<16)
	}
}

func TestFieldsEveryByte(t *testing.T) {
	for c := range 256 {
		checkFields(t, [][]byte{{byte(c)}, {'+', byte(c)}, {byte(c), '('}}, 256)
	}
}

func TestFieldsStayInsideDst(t *testing.T) {
	for _, size := range []int{0, 1, 31, 32, 33, 64, 65} {
		for spare := range 2*size + 80 {
			checkFields(t, [][]byte{bytes.Repeat([]byte{'"'}, size), nil}, spare)
		}
	}
}

func TestFieldsRandomCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"a", "plain words", `"`, `"`, `""`, ",", "\t", "\n", "\r", "=", "+", "|", "(", "§", "©", "あ", "\x00"}
	for range 1000 {
		cells := make([][]byte, rng.IntN(12))
		for i := range cells {
			kinds := 1 + rng.IntN(len(pieces))
			for range rng.IntN(1 << rng.IntN(9)) {
				cells[i] = append(cells[i], pieces[rng.IntN(kinds)]...)
			}
		}
		checkFields(t, cells, rng.IntN(1<<rng.IntN(15)))
	}
}

// Stopping is always allowed, so only this shows that the kernels do the work.
func TestAppendRunTakesOrdinaryCells(t *testing.T) {
	page := make([]byte, 1<<17) // large allocations start on a page
	cells := bytes.Split(page[:copy(page, `plain;;a,b;say "hi";f(x);+31;+1,5;+x;-(;`+strings.Repeat("long ", 40))], []byte(";"))
	cells = append(cells, nil)
	for _, o := range dialects {
		f := New(o)
		for k := range f.kernel + 1 {
			f.kernel, f.trusting.kernel = k, k
			if _, done := f.AppendRun(make([]byte, 0, 1024), cells); done != len(cells) {
				t.Errorf("kernel %d, %+v: stopped at %q", k, o, cells[done])
			}
		}
	}
}

func FuzzFields(f *testing.F) {
	f.Add([]byte(`a;b,c;say "hi";;=1;+f(x);`+strings.Repeat(`"x`, 50)), uint16(500))
	f.Fuzz(func(t *testing.T, row []byte, spare uint16) {
		checkFields(t, bytes.Split(row, []byte(";")), int(spare))
	})
}
