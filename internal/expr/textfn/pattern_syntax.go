package textfn

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/counting"
)

// maxPatternDepth is that of Go's regexp, and keeps the recursion small.
const maxPatternDepth = 1000

type patternExpr = counting.Expr[runeSet]

// patternParser reads XML Schema's regular expressions. Their classes and escapes are XPath's,
// but they have no anchors, flags or lazy repetitions.
type patternParser struct {
	rewriter
	depth int
}

func parsePattern(pattern string) (*patternExpr, error) {
	p := patternParser{rewriter: rewriter{rest: pattern}}
	branches, err := p.branches()
	if err == nil && p.rest != "" {
		err = errors.New(`a ")" closes nothing; for the character itself write \)`)
	}
	if err != nil {
		return nil, fmt.Errorf("pattern %s: %w", quoted(pattern), err)
	}
	return counting.NewGroup(counting.Choice, branches, 1, 1), nil
}

// regExp ::= piece* ('|' piece*)*
func (p *patternParser) branches() (branches []*patternExpr, err error) {
	for more := true; more; more = p.accept("|") {
		var pieces []*patternExpr
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			piece, err := p.piece()
			if err != nil {
				return nil, err
			}
			pieces = append(pieces, piece)
		}
		branches = append(branches, counting.NewGroup(counting.Sequence, pieces, 1, 1))
	}
	return branches, nil
}

// piece ::= (charClass | '(' regExp ')') quantifier?
func (p *patternParser) piece() (*patternExpr, error) {
	if !p.accept("(") {
		set, err := p.characters()
		if err != nil {
			return nil, err
		}
		least, most, err := p.quantifier()
		return counting.NewLeaf(set, least, most), err
	}
	if p.depth++; p.depth > maxPatternDepth {
		return nil, fmt.Errorf("parentheses nest more than %d deep, which is the limit", maxPatternDepth)
	}
	branches, err := p.branches()
	p.depth--
	if err != nil {
		return nil, err
	}
	if !p.accept(")") {
		return nil, errors.New(`a "(" is never closed; for the character itself write \(`)
	}
	least, most, err := p.quantifier()
	return counting.NewGroup(counting.Choice, branches, least, most), err
}

func (p *patternParser) characters() (runeSet, error) {
	switch r := p.take(); r {
	case '.':
		return lineEndRunes.complement(), nil
	case '[':
		return p.class()
	case '\\':
		single, set, err := p.escape()
		if set == nil {
			set = runeSet{{single, single}}
		}
		return set, err
	case '?', '*', '+':
		return nil, fmt.Errorf(`"%c" has nothing to repeat; for the character itself write \%[1]c`, r)
	case ']':
		return nil, errors.New(`a "]" closes nothing; for the character itself write \]`)
	default:
		return runeSet{{r, r}}, nil
	}
}

// quantifier ::= [?*+] | '{' digits (',' digits?)? '}'
func (p *patternParser) quantifier() (least, most int, err error) {
	switch {
	case p.accept("?"):
		return 0, 1, nil
	case p.accept("*"):
		return 0, counting.Unbounded, nil
	case p.accept("+"):
		return 1, counting.Unbounded, nil
	case !p.accept("{"):
		return 1, 1, nil
	}
	counts, rest, closed := strings.Cut(p.rest, "}")
	p.rest = rest
	low, high, isRange := strings.Cut(counts, ",")
	if !closed || low == "" || countDigits(low) < len(low) || countDigits(high) < len(high) {
		return 0, 0, errMalformedCount
	}
	least, most = readCount(low), readCount(high)
	if !isRange {
		most = least
	}
	if most < least {
		return 0, 0, fmt.Errorf("the count {%s} runs backwards", counts)
	}
	return least, most, nil
}

// readCount takes no digits, or too many, for a count that no text reaches.
func readCount(digits string) int {
	count, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return counting.Unbounded
	}
	return int(count)
}
