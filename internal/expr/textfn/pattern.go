package textfn

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/counting"
)

const (
	// maxPatternStates keeps a pattern's table within 256 KB. A text that needs more states is matched without it.
	maxPatternStates = 1024
	// maxWideSteps bounds the steps remembered for characters outside ASCII.
	maxWideSteps = 8192
)

// patternState is a row of a Pattern's table.
type patternState uint16

const (
	unknownState patternState = iota // the step has not been worked out
	failedState
	startState
)

// Pattern is a pattern facet of XML Schema, which matches a whole text. It builds a
// deterministic automaton as texts call for it, so one goroutine may use it at a time.
type Pattern struct {
	machine  *counting.Machine[runeSet]
	table    [][utf8.RuneSelf]patternState
	complete []bool
	threads  []counting.Threads
	states   map[string]patternState
	wide     map[wideStep]patternState
}

type wideStep struct {
	from patternState
	by   rune
}

// CompilePattern compiles the pattern that matches what any of the alternatives does.
func CompilePattern(alternatives ...string) (*Pattern, error) {
	var items []*patternExpr
	for _, text := range alternatives {
		item, err := parsePattern(text)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return &Pattern{machine: counting.New(counting.NewGroup(counting.Choice, items, 1, 1))}, nil
}

// Match reports whether the pattern matches all of the text. isKnown is false
// if that takes more than counting.MaxThreads.
func (p *Pattern) Match(text []byte) (matches, isKnown bool) {
	if p.table == nil {
		p.begin()
	}
	state := startState
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf {
			if next := p.table[state][c]; next > failedState {
				state = next
				i++
				continue
			}
		}
		r, size := utf8.DecodeRune(text[i:])
		switch next := p.follow(state, r); next {
		case failedState:
			return false, true
		case unknownState:
			return p.simulate(p.threads[state], text[i:])
		default:
			state = next
		}
		i += size
	}
	return p.complete[state], true
}

func (p *Pattern) begin() {
	p.states, p.wide = map[string]patternState{}, map[wideStep]patternState{}
	p.add(nil)
	p.states[""] = p.add(nil)
	p.add(counting.Threads{counting.Start})
}

func (p *Pattern) add(threads counting.Threads) patternState {
	p.table = append(p.table, [utf8.RuneSelf]patternState{})
	p.complete = append(p.complete, p.machine.IsComplete(threads))
	p.threads = append(p.threads, threads)
	return patternState(len(p.table) - 1)
}

// follow returns the state after a character, or unknownState if the table has no room for it.
func (p *Pattern) follow(from patternState, r rune) patternState {
	if r < utf8.RuneSelf && p.table[from][r] != unknownState {
		return p.table[from][r]
	}
	if next, ok := p.wide[wideStep{from, r}]; ok {
		return next
	}
	threads, ok := p.step(nil, p.threads[from], r)
	var key []byte
	for _, n := range threads {
		key = binary.AppendUvarint(key, uint64(n))
	}
	next, isKnown := p.states[string(key)]
	if !ok || !isKnown && len(p.table) == maxPatternStates {
		return unknownState
	}
	if !isKnown {
		next = p.add(threads)
		p.states[string(key)] = next
	}
	if r < utf8.RuneSelf {
		p.table[from][r] = next
	} else if len(p.wide) < maxWideSteps {
		p.wide[wideStep{from, r}] = next
	}
	return next
}

func (p *Pattern) step(dst, threads counting.Threads, r rune) (counting.Threads, bool) {
	return p.machine.Step(dst, threads, func(from counting.Position) []counting.Edge {
		return p.machine.Edges(from, func(set runeSet) bool { return set.contains(r) })
	})
}

// simulate matches the rest of a text without the table.
func (p *Pattern) simulate(from counting.Threads, text []byte) (matches, isKnown bool) {
	threads := append(counting.Threads(nil), from...)
	var spare counting.Threads
	for _, r := range string(text) {
		if spare, isKnown = p.step(spare[:0], threads, r); len(spare) == 0 {
			return false, isKnown
		}
		threads, spare = spare, threads
	}
	return p.machine.IsComplete(threads), true
}
