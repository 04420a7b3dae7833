package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stagecraft/engine/internal/python/syntax"
)

// A Param is one parameter of a function.
type Param struct {
	Name     string
	Kind     syntax.ParamKind
	Optional bool
	Default  Value
}

// A Signature matches the arguments of a call to parameters.
type Signature struct {
	Name   string
	Params []Param
}

func parseSignature(name, params string) *Signature {
	s := &Signature{Name: name}
	kind := syntax.Positional
	for _, text := range splitParams(params) {
		name, literal, optional := strings.Cut(text, "=")
		switch {
		case text == "/":
			for i := range s.Params {
				s.Params[i].Kind = syntax.PositionalOnly
			}
		case strings.HasPrefix(text, "**"):
			s.Params = append(s.Params, Param{Name: text[2:], Kind: syntax.VarKeywords})
		case strings.HasPrefix(text, "*"):
			if kind = syntax.KeywordOnly; text != "*" {
				s.Params = append(s.Params, Param{Name: text[1:], Kind: syntax.VarPositional})
			}
		case optional:
			s.Params = append(s.Params, Param{Name: name, Kind: kind, Optional: true, Default: parseDefault(literal)})
		default:
			s.Params = append(s.Params, Param{Name: name, Kind: kind})
		}
	}
	return s
}

func splitParams(params string) []string {
	quoted := false
	return strings.FieldsFunc(params, func(r rune) bool {
		quoted = quoted != (r == '\'')
		return !quoted && (r == ',' || r == ' ')
	})
}

func parseDefault(literal string) Value {
	if v, ok := map[string]Value{"?": nil, "None": None, "True": True, "False": False}[literal]; ok {
		return v
	}
	if strings.HasPrefix(literal, "'") {
		return Str(strings.Trim(literal, "'"))
	}
	if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return Int(n)
	}
	return Float(Must(strconv.ParseFloat(literal, 64)))
}

func (s *Signature) takesAsIs(args []Value, keywords []Keyword) bool {
	n := len(args)
	return len(keywords) == 0 && n == len(s.Params) && (n == 0 || s.Params[n-1].Kind <= syntax.Positional)
}

// Bind fills one empty slot for each parameter, and raises CPython's TypeError
// for a call that does not fit.
func (s *Signature) Bind(t *Thread, slots, args []Value, keywords []Keyword) {
	if s.takesAsIs(args, keywords) {
		copy(slots, args)
		return
	}
	positional := 0
	for positional < len(s.Params) && s.Params[positional].Kind <= syntax.Positional {
		positional++
	}
	taken := copy(slots[:positional], args)
	if positional < len(s.Params) && s.Params[positional].Kind == syntax.VarPositional {
		slots[positional] = Tuple(args[taken:])
	} else if taken < len(args) {
		panic(s.tooMany(positional, len(args)))
	}
	s.bindKeywords(t, slots, keywords)
	for i, p := range s.Params {
		if slots[i] == nil {
			if !p.Optional {
				panic(s.missing(slots, p.Kind == syntax.KeywordOnly))
			}
			slots[i] = p.Default
		}
	}
}

func (s *Signature) bindKeywords(t *Thread, slots []Value, keywords []Keyword) {
	var extra *Dict
	if last := len(s.Params) - 1; last >= 0 && s.Params[last].Kind == syntax.VarKeywords {
		extra = NewDict()
		slots[last] = extra
	}
	for _, k := range keywords {
		i := slices.IndexFunc(s.Params, func(p Param) bool {
			return p.Name == k.Name && (p.Kind == syntax.Positional || p.Kind == syntax.KeywordOnly)
		})
		switch {
		case i >= 0 && slots[i] != nil:
			panic(TypeError.Errorf("%s() got multiple values for argument '%s'", s.Name, k.Name))
		case i >= 0:
			slots[i] = k.Value
		case extra != nil:
			extra.Set(t, Str(k.Name), k.Value)
		default:
			panic(TypeError.Errorf("%s() got an unexpected keyword argument '%s'", s.Name, k.Name))
		}
	}
}

func (s *Signature) tooMany(most, given int) error {
	takes := counted(most, "positional argument")
	if least := slices.IndexFunc(s.Params[:most], func(p Param) bool { return p.Optional }); least >= 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", least, most)
	}
	were := "were"
	if given == 1 {
		were = "was"
	}
	return TypeError.Errorf("%s() takes %s but %d %s given", s.Name, takes, given, were)
}

func (s *Signature) missing(slots []Value, keywordOnly bool) error {
	var names []string
	for i, p := range s.Params {
		if slots[i] == nil && !p.Optional && keywordOnly == (p.Kind == syntax.KeywordOnly) {
			names = append(names, "'"+p.Name+"'")
		}
	}
	list := strings.Join(names, " and ")
	if last := len(names) - 1; last > 1 {
		list = strings.Join(names[:last], ", ") + ", and " + names[last]
	}
	noun := "required positional argument"
	if keywordOnly {
		noun = "required keyword-only argument"
	}
	return TypeError.Errorf("%s() missing %s: %s", s.Name, counted(len(names), noun), list)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
