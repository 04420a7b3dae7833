package python

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Spec is a format specification, such as the ">10,.2f" of an f-string.
type Spec struct {
	fill, align, sign, grouping string
	alternate                   bool
	width                       int
	// Precision is -1 if the specification has none.
	Precision int
	Verb      string
}

var specPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d{0,18})([,_])?(?:\.(\d{1,18}))?(.)?$`)
})

// ParseSpec reads the specification by which v is to be formatted.
func (t *Thread) ParseSpec(text string, v Value) Spec {
	t.Step(8)
	m := specPattern().FindStringSubmatch(text)
	if m == nil {
		panic(ValueError.Errorf("Invalid format specifier '%s' for object of type '%s'", text, TypeName(v)))
	}
	s := Spec{fill: cmp.Or(m[1], m[5], " "), align: m[2], sign: m[3], alternate: m[4] != "", grouping: m[7], Verb: m[9]}
	if _, isText := v.(Str); m[5] != "" && !isText {
		s.align = cmp.Or(s.align, "=")
	}
	s.width, s.Precision = Must(strconv.Atoi(cmp.Or(m[6], "0"))), Must(strconv.Atoi(cmp.Or(m[8], "-1")))
	t.AllocItems(max(s.width, s.Precision), bytesPerStep)
	return s
}

// Format is format(v, spec).
func (t *Thread) Format(v Value, spec string) string {
	if s := t.special(v, "__format__", Str(spec)); s != nil {
		return ToStr(s)
	}
	if spec == "" {
		return t.Str(v)
	}
	inner := Unwrap(v)
	if _, isText := inner.(Str); !isText && !isNumber(inner) {
		panic(TypeError.Errorf("unsupported format string passed to %s.__format__", TypeName(v)))
	}
	return t.ParseSpec(spec, inner).format(inner)
}

var integerBases = map[string]int{"": 10, "d": 10, "n": 10, "b": 2, "o": 8, "x": 16, "X": 16}

func (s Spec) format(v Value) string {
	text, isText := v.(Str)
	switch {
	case isText && (s.Verb == "" || s.Verb == "s"):
		return s.text(string(text))
	case isInteger(v) && s.Verb == "c":
		return s.text(string(rune(ToInt(v))))
	case isInteger(v) && integerBases[s.Verb] != 0:
		if s.Precision >= 0 {
			panic(ValueError.Errorf("Precision not allowed in integer format specifier"))
		}
		return s.integer(ToBig(v))
	case !isText && strings.Contains("eEfFgGn%", s.Verb):
		return s.float(ToFloat(v))
	}
	panic(ValueError.Errorf("Unknown format code '%s' for object of type '%s'", s.Verb, TypeName(v)))
}

func (s Spec) text(text string) string {
	if runes := []rune(text); s.Precision >= 0 && s.Precision < len(runes) {
		text = string(runes[:s.Precision])
	}
	return s.pad("", text, "<")
}

func (s Spec) integer(n *big.Int) string {
	base := integerBases[s.Verb]
	digits, prefix, groupSize := new(big.Int).Abs(n).Text(base), "", 3
	if s.Verb == "X" {
		digits = strings.ToUpper(digits)
	}
	if base != 10 {
		if groupSize = 4; s.alternate {
			prefix = "0" + s.Verb
		}
	}
	digits = strings.Repeat("0", max(0, s.Precision-len(digits))) + digits
	return s.pad(s.signOf(n.Sign() < 0)+prefix, s.group(digits, groupSize), ">")
}

func (s Spec) float(f float64) string {
	size, precision := math.Abs(f), s.Precision
	if precision < 0 {
		precision = 6
	}
	var digits string
	switch verb := strings.ToLower(s.Verb); {
	case math.IsNaN(f) || math.IsInf(f, 0) || verb == "" && s.Precision < 0:
		digits = FormatFloat(size)
	case verb == "%":
		digits = strconv.FormatFloat(size*100, 'f', precision, 64) + "%"
	case verb == "e" || verb == "f":
		digits = strconv.FormatFloat(size, verb[0], precision, 64)
	default:
		digits = general(size, max(precision, 1), verb == "")
	}
	if s.Verb != strings.ToLower(s.Verb) {
		digits = strings.ToUpper(digits)
	}
	return s.Number(math.Signbit(f) && !math.IsNaN(f), digits)
}

// general is the g format. With keepPoint, a whole number ends in .0, which takes a digit.
func general(f float64, digits int, keepPoint bool) string {
	trim := func(s string) string {
		if strings.Contains(s, ".") {
			return strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
		}
		return s
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', digits-1, 64), "e")
	exponent := Must(strconv.Atoi(power))
	if exponent < -4 || exponent >= digits || keepPoint && exponent == digits-1 {
		return trim(mantissa) + "e" + power
	}
	text := trim(strconv.FormatFloat(f, 'f', digits-1-exponent, 64))
	if keepPoint && !strings.Contains(text, ".") {
		return text + ".0"
	}
	return text
}

// Number gives the digits of a number their sign, grouping and padding.
func (s Spec) Number(negative bool, digits string) string {
	rest := strings.TrimLeft(digits, "0123456789")
	return s.pad(s.signOf(negative), s.group(digits[:len(digits)-len(rest)], 3)+rest, ">")
}

func (s Spec) signOf(negative bool) string {
	if negative {
		return "-"
	}
	return strings.Trim(s.sign, "-")
}

func (s Spec) group(digits string, size int) string {
	var b strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			b.WriteString(s.grouping)
		}
		b.WriteByte(digits[i])
	}
	return b.String()
}

func (s Spec) pad(sign, body, defaultAlign string) string {
	room := max(0, s.width-len(sign)-utf8.RuneCountInString(body))
	switch cmp.Or(s.align, defaultAlign) {
	case "<":
		return sign + body + strings.Repeat(s.fill, room)
	case "^":
		return strings.Repeat(s.fill, room/2) + sign + body + strings.Repeat(s.fill, room-room/2)
	case "=":
		return sign + strings.Repeat(s.fill, room) + body
	}
	return strings.Repeat(s.fill, room) + sign + body
}
