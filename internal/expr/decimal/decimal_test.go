package decimal

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

func number(t testing.TB, text string) Number {
	t.Helper()
	switch text {
	case "NaN":
		return NaN()
	case "Infinity":
		return FromInt(1).Div(Number{})
	case "-Infinity":
		return FromInt(-1).Div(Number{})
	}
	n, ok := Parse([]byte(text))
	if !ok {
		t.Fatalf("Parse(%q) failed", text)
	}
	return n
}

func TestParse(t *testing.T) {
	zeros := strings.Repeat("0", 100_000)
	for text, want := range map[string]string{
		"007": "7", " \t+1.50\r\n": "1.5", ".5": "0.5", "-.5": "-0.5", "5.": "5", "-0.00": "0", "1E3": "1000", "1.e-3": "0.001",
		"12345678901234567890": "12345678901234567890", "0e999999999999999999999": "0",
		"1e999": "1" + zeros[:999], "1e-1000": "0." + zeros[:999] + "1",
		zeros + "1." + zeros: "1", "1" + zeros + "e-100000": "1",
	} {
		if got := number(t, text).String(); got != want {
			t.Errorf("Parse(%.40q) = %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{
		"", " ", "-", "+", ".", "-.", "e1", "1e", "1e+", "1e1.5", "1.2.3", "1,5", "1 2", "--1", "1-", "0x10", "1_0", "\u00a01", "١",
		"NaN", "Infinity", "INF", "1e1000", "1e-1001", "1e999999999", "1e-18446744073709551616", "1" + zeros,
	} {
		if n, ok := Parse([]byte(text)); ok {
			t.Errorf("Parse(%.40q) = %s, want a refusal", text, n)
		}
	}
}

func TestEdgesOfArithmetic(t *testing.T) {
	operations := map[string]func(Number, Number) Number{"+": Number.Add, "-": Number.Sub, "*": Number.Mul, "div": Number.Div, "mod": Number.Mod}
	for _, line := range []string{
		"0.1 + 0.2 = 0.3", "19.99 * 100 = 1999", "2 div 3 = 0.666666666666666667",
		"1000000000000000001 div 2 = 500000000000000000", "1000000000000000003 div 2 = 500000000000000002",
		"-9223372036854775807 - 1 = -9223372036854775808", "-5 mod 2 = -1", "5.5 mod -2 = 1.5", "1e999 mod 3e-1000 = 1e-1000",
		"1 div 0 = Infinity", "-1e30 div 0 = -Infinity", "0 div 0 = NaN", "5 mod 0 = NaN", "0 mod 0 = NaN",
		"Infinity - Infinity = NaN", "Infinity * 0 = NaN", "Infinity * -2 = -Infinity", "1 - Infinity = -Infinity",
		"-1 div Infinity = 0", "Infinity div Infinity = NaN", "5 mod Infinity = 5", "Infinity mod 5 = NaN", "NaN + 1 = NaN", "1 - NaN = NaN",
		"9e999 + 1e999 = Infinity", "-1e600 * 1e600 = -Infinity", "1e-600 * 1e-600 = Infinity", "0.0e-900 * 1e-900 = 0",
	} {
		f := strings.Fields(line)
		if got := operations[f[1]](number(t, f[0]), number(t, f[2])); got.String() != number(t, f[4]).String() {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	for text, sign := range map[string]int{"NaN": 0, "Infinity": 1, "-Infinity": -1} {
		n := number(t, text)
		if _, isInt := n.Int(); isInt || n.IsZero() || n.Sign() != sign || n.IsNaN() != (sign == 0) || n.IsInf() != (sign != 0) {
			t.Errorf("%s is misdescribed", text)
		}
		for _, same := range []Number{n, n.Floor(), n.Ceiling(), n.Round(2), n.RoundAway(-2), n.Neg().Neg()} {
			if same.String() != text {
				t.Errorf("%s became %s", text, same)
			}
		}
		if sign != 0 && (n.Cmp(number(t, "9e999")) != sign || n.Cmp(n) != 0) {
			t.Errorf("%s is out of order", text)
		}
	}
	if n := number(t, "1.5"); n.Round(math.MaxInt).Cmp(n) != 0 || !n.Round(math.MinInt).IsZero() {
		t.Error("rounding to extreme places is wrong")
	}
}

func randomText(r *rand.Rand) string {
	edges := []string{"0", "0.00", "1", "5", "0.5", "9223372036854775807", "9223372036854775808", "999999999999999999", "9999999999999999995", "4611686018427387904"}
	text := edges[r.IntN(len(edges))]
	if r.IntN(4) > 0 {
		alphabet := []string{"0123456789", "09", "05", "9"}[r.IntN(4)]
		digits := make([]byte, 1+r.IntN([]int{4, 20, 45}[r.IntN(3)]))
		for i := range digits {
			digits[i] = alphabet[r.IntN(len(alphabet))]
		}
		point := r.IntN(len(digits) + 1)
		text = string(digits[:point]) + "." + string(digits[point:])
	}
	if r.IntN(5) == 0 {
		text += fmt.Sprintf("e%d", r.IntN(60)-30)
	}
	return []string{"", "-"}[r.IntN(2)] + text
}

func exactly(text string) *big.Rat {
	x, _ := new(big.Rat).SetString(text)
	return x
}

func tenToThe(n int) *big.Rat { return exactly(fmt.Sprintf("1e%d", n)) }

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

func roundHalfUp(x *big.Rat, places int) *big.Rat {
	y := new(big.Rat).Mul(x, tenToThe(places))
	return y.Quo(floor(y.Add(y, big.NewRat(1, 2))), tenToThe(places))
}

// symmetric applies f to the size of x, and restores the sign.
func symmetric(x *big.Rat, f func(*big.Rat) *big.Rat) *big.Rat {
	return new(big.Rat).Mul(f(new(big.Rat).Abs(x)), big.NewRat(int64(x.Sign()), 1))
}

func toEighteenDigits(x *big.Rat) *big.Rat {
	if x.Sign() == 0 {
		return x
	}
	places := 18 - len(x.Num().String()) + len(x.Denom().String())
	scaled := new(big.Rat).Mul(x, tenToThe(places))
	if scaled.Cmp(tenToThe(18)) >= 0 {
		places--
		scaled.Mul(x, tenToThe(places))
	}
	rounded := roundHalfUp(scaled, 0)
	if scaled.Denom().Cmp(big.NewInt(2)) == 0 && rounded.Num().Bit(0) == 1 {
		rounded = floor(scaled)
	}
	return rounded.Quo(rounded, tenToThe(places))
}

func TestAgreesWithRationals(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		aText, bText, places := randomText(r), randomText(r), r.IntN(50)-25
		a, b, x, y := number(t, aText), number(t, bText), exactly(aText), exactly(bText)
		check := func(name string, got Number, want *big.Rat) {
			digits, _ := want.FloatPrec()
			i, isInt := got.Int()
			wantInt := want.IsInt() && want.Num().IsInt64()
			if got.String() != want.FloatString(digits) || got.Sign() != want.Sign() || got.IsZero() != (want.Sign() == 0) ||
				isInt != wantInt || isInt && i != want.Num().Int64() || got.Cmp(b) != want.Cmp(y) {
				t.Fatalf("%s of %s, %s, %d = %s, want %s", name, aText, bText, places, got, want.FloatString(digits))
			}
		}
		check("Parse", a, x)
		check("Abs", a.Abs(), new(big.Rat).Abs(x))
		check("Add", a.Add(b), new(big.Rat).Add(x, y))
		check("Sub", a.Sub(b), new(big.Rat).Sub(x, y))
		check("Mul", a.Mul(b), new(big.Rat).Mul(x, y))
		check("Floor", a.Floor(), floor(x))
		check("Ceiling", a.Neg().Ceiling().Neg(), floor(x))
		check("Round", a.Round(places), roundHalfUp(x, places))
		check("RoundAway", a.RoundAway(places), symmetric(x, func(x *big.Rat) *big.Rat { return roundHalfUp(x, places) }))
		if y.Sign() != 0 {
			quotient := new(big.Rat).Quo(x, y)
			check("Div", a.Div(b), symmetric(quotient, toEighteenDigits))
			taken := symmetric(quotient, floor)
			check("Mod", a.Mod(b), taken.Sub(x, taken.Mul(taken, y)))
		}
	}
}

func TestMoneyIsCheap(t *testing.T) {
	if size := unsafe.Sizeof(Number{}); size > 24 {
		t.Errorf("a Number has %d bytes", size)
	}
	text, out := []byte(" +1234.50"), make([]byte, 0, 64)
	allocations := testing.AllocsPerRun(10, func() {
		n, _ := Parse(text)
		out = n.Mul(n).Sub(n).Div(FromInt(7)).Mul(FromInt(100)).Round(2).Append(out[:0])
	})
	if allocations > 0 || string(out) != "21753653.57" {
		t.Errorf("got %s with %v allocations", out, allocations)
	}
}

func BenchmarkMoney(b *testing.B) {
	text, x, y, out := []byte("1234.56"), number(b, "1234.56"), number(b, "19.9"), make([]byte, 0, 64)
	var result Number
	for name, work := range map[string]func(){
		"Parse":  func() { result, _ = Parse(text) },
		"Add":    func() { result = x.Add(y) },
		"Mul":    func() { result = x.Mul(y) },
		"Div":    func() { result = x.Div(y) },
		"Cmp":    func() { out = out[:x.Cmp(y)] },
		"Append": func() { out = x.Append(out[:0]) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
	_ = result
}

func TestShortFormsAgreeWithAnyForm(t *testing.T) {
	const characters = "0001234567899..-+e "
	r := rand.New(rand.NewPCG(11, 12))
	for range 50000 {
		text := make([]byte, r.IntN(1+r.IntN(21)))
		for i := range text {
			text[i] = characters[r.IntN(len(characters))]
		}
		got, gotOK := Parse(text)
		if want, wantOK := parseAnyForm(text); gotOK != wantOK || got.Cmp(want) != 0 {
			t.Fatalf("%q: got %v, %v; want %v, %v", text, got, gotOK, want, wantOK)
		}
		if size := NormalPrefix(text); size > 0 && (!gotOK || string(text[:size]) != got.String()) {
			t.Fatalf("%q: its normal prefix is %q, but it reads as %v, %v", text, text[:size], got, gotOK)
		}
	}
}
