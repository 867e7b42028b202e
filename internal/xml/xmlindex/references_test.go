package xmlindex

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestReferencesAgreeWithTheirDefinition(t *testing.T) {
	characters := map[string]byte{"&lt;": '<', "&amp;": '&', "&quot;": '"', "&#10;": '\n'}
	pieces := []string{"&lt;", "&lt;", "&amp;", "&quot;", "&#10;", "a", "lt;", "é", "\r\n", "]", "some words ", strings.Repeat("long ", 30)}
	others := []string{"\r", "<", "]", "&", "&lt", "&amp:", "&quot", "&quoz;", "&#11;", "&mp;", "]lt;", "]]>", "]x>", "]\x00\x00\x00", "&l", "&am", "&quo", "&#1"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text string
		for range r.IntN(60) {
			if text += pieces[r.IntN(len(pieces))]; r.IntN(40) == 0 {
				text += others[r.IntN(len(others))]
			}
			for range r.IntN(3) * r.IntN(4) { // so that every stop meets every slot
				text += string(rune('^' + r.IntN(33)))
			}
		}
		src := append([]byte(text), make([]byte, Padding)...)[:len(text)]
		stops := make([]byte, BitmapLen(len(src)))
		Index(src, stops, make([]byte, len(stops)))

		start, joinsCRLF := r.IntN(len(text)+1), r.IntN(4) > 0
		plain := "]]'"[r.IntN(3)]
		want, wantStop := "kept", start
		for wantStop < len(text) {
			rest := text[wantStop:]
			if name, _, found := strings.Cut(rest, ";"); found && characters[name+";"] != 0 {
				want, wantStop = want+string(characters[name+";"]), wantStop+len(name)+1
			} else if joinsCRLF && strings.HasPrefix(rest, "\r\n") {
				wantStop++
			} else if strings.IndexByte("<&]\r", rest[0]) < 0 || rest[0] == plain && (rest + "..")[2] != '>' {
				want, wantStop = want+rest[:1], wantStop+1
			} else {
				break
			}
		}
		for _, k := range kernels() {
			references := NewReferences(characters, joinsCRLF)
			references.kernel = k
			const canary = 0x5A
			room := append(make([]byte, 4+r.IntN(300)), canary)
			got, stop := references.Append(append(room[:0:len(room)-1], "kept"...), src, stops, start, plain)
			if skipped := references.Skip(src, stops, start, plain); string(got) != want || stop != wantStop || skipped != wantStop || room[len(room)-1] != canary {
				t.Fatalf("kernel %d, %q from %d: got %q, %d and %d; want %q, %d", k, text, start, got, stop, skipped, want, wantStop)
			}
		}
	}
}
