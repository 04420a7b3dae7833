package json

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A value is parsed JSON. Unlike encoding/json, it keeps the order of fields and
// the spelling of numbers, and allows what Spark's options allow.
type value struct {
	kind kind
	// name is set on the members of an object.
	name string
	// text is a string's content, or how a number or a boolean is spelt.
	text    string
	members []value
}

type kind uint8

const (
	null kind = iota
	boolean
	integer
	fraction
	text
	array
	object
)

// maxDepth is Jackson's limit on nesting.
const maxDepth = 1000

// A parser reads one record at a time. A record's values last until the next is parsed.
type parser struct {
	syntax
	rest string
	// open holds the members of the unfinished arrays and objects, and closed those of the finished.
	open, closed []value
	root         value
}

// parse reads the first value, and like Spark ignores what follows. It gives nil for broken JSON.
func (p *parser) parse(record []byte) (root *value, blank bool) {
	p.rest, p.open, p.closed = string(record), p.open[:0], p.closed[:0]
	if !p.more() {
		return nil, true
	}
	var ok bool
	if p.root, ok = p.value(0); !ok {
		return nil, false
	}
	return &p.root, false
}

// more skips white space and comments, and reports whether anything is left.
func (p *parser) more() bool {
	for p.rest != "" {
		switch c := p.rest[0]; {
		case c == ' ' || c == '\t' || c == '\n' || c == '\r':
			p.rest = p.rest[1:]
		case p.comments && strings.HasPrefix(p.rest, "//"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case p.comments && strings.HasPrefix(p.rest, "/*"):
			_, p.rest, _ = strings.Cut(p.rest[2:], "*/")
		default:
			return true
		}
	}
	return false
}

func (p *parser) take(c byte) bool {
	if !p.more() || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *parser) value(depth int) (value, bool) {
	switch {
	case !p.more() || depth > maxDepth:
		return value{}, false
	case p.take('{'):
		return p.container(object, '}', depth)
	case p.take('['):
		return p.container(array, ']', depth)
	case p.atQuote():
		content, ok := p.quoted()
		return value{kind: text, text: content}, ok
	}
	return p.literal(p.word("+-."))
}

func (p *parser) container(k kind, end byte, depth int) (value, bool) {
	start := len(p.open)
	for first := true; !p.take(end); first = false {
		name, ok := "", first || p.take(',')
		if ok && k == object {
			name, ok = p.name()
		}
		if !ok {
			return value{}, false
		}
		member, ok := p.value(depth + 1)
		if !ok {
			return value{}, false
		}
		member.name = name
		p.open = append(p.open, member)
	}
	from := len(p.closed)
	p.closed, p.open = append(p.closed, p.open[start:]...), p.open[:start]
	return value{kind: k, members: p.closed[from:]}, true
}

func (p *parser) name() (name string, ok bool) {
	if p.more() && p.atQuote() {
		name, ok = p.quoted()
	} else {
		name = p.word("_$")
		ok = p.unquotedNames && name != ""
	}
	return name, ok && p.take(':')
}

// word takes letters, digits and the extra characters.
func (p *parser) word(extra string) string {
	n := 0
	for ; n < len(p.rest); n++ {
		if c := p.rest[n]; c-'0' > 9 && (c|0x20)-'a' > 25 && c < utf8.RuneSelf && strings.IndexByte(extra, c) < 0 {
			break
		}
	}
	word := p.rest[:n]
	p.rest = p.rest[n:]
	return word
}

func (p *parser) literal(word string) (value, bool) {
	switch word {
	case "null":
		return value{}, true
	case "true", "false":
		return value{kind: boolean, text: word}, true
	case "NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF":
		return value{kind: fraction, text: word}, p.nonNumericNumbers
	}
	number := value{kind: integer, text: word}
	whole := strings.TrimPrefix(word, "-")
	rest, ok := digits(whole)
	if ok && whole[0] == '0' && len(whole)-len(rest) > 1 && !p.leadingZeros {
		return number, false
	}
	if ok && strings.HasPrefix(rest, ".") {
		number.kind = fraction
		rest, ok = digits(rest[1:])
	}
	if ok && len(rest) > 1 && rest[0]|0x20 == 'e' {
		number.kind = fraction
		if rest = rest[1:]; rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		rest, ok = digits(rest)
	}
	return number, ok && rest == ""
}

// digits skips at least one digit.
func digits(s string) (rest string, ok bool) {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return s[n:], n > 0
}

func (p *parser) atQuote() bool { return p.rest[0] == '"' || p.rest[0] == '\'' && p.singleQuotes }

func (p *parser) quoted() (string, bool) {
	quote, s := p.rest[0], p.rest[1:]
	var unescaped []byte
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == quote:
			if p.rest = s[i+1:]; unescaped == nil {
				return s[:i], true
			}
			return string(append(unescaped, s[:i]...)), true
		case c < ' ' && !p.controlCharacters:
			return "", false
		case c == '\\':
			r, width := p.escape(s[i+1:])
			if width == 0 {
				return "", false
			}
			unescaped = utf8.AppendRune(append(unescaped, s[:i]...), r)
			s, i = s[i+1+width:], -1
		}
	}
	return "", false
}

// escape reads what follows a backslash. A width of 0 means that it is not allowed.
func (p *parser) escape(s string) (r rune, width int) {
	r, width = utf8.DecodeRuneInString(s)
	if at := strings.IndexRune("bfnrt", r); at >= 0 {
		return rune("\b\f\n\r\t"[at]), 1
	}
	switch {
	case r == 'u':
		return unicodeEscape(s)
	case r == '"' || r == '\\' || r == '/' || r == '\'' && p.singleQuotes || p.anyEscape:
		return r, width
	}
	return 0, 0
}

func unicodeEscape(s string) (r rune, width int) {
	const length = len("u0000")
	unit := func(s string) rune {
		n, err := strconv.ParseUint(s[min(1, len(s)):min(length, len(s))], 16, 16)
		if err != nil || len(s) < length || s[0] != 'u' {
			return -1
		}
		return rune(n)
	}
	if r = unit(s); r < 0 {
		return 0, 0
	}
	if !utf16.IsSurrogate(r) {
		return r, length
	}
	if next, ok := strings.CutPrefix(s[length:], `\`); ok {
		if pair := utf16.DecodeRune(r, unit(next)); pair != unicode.ReplacementChar {
			return pair, 2*length + 1
		}
	}
	return '?', length // as Java encodes half a pair
}
