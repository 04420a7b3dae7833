package interp

import "testing"

func FuzzCompile(f *testing.F) {
	for _, src := range []string{
		"def f(a, /, b=1, *c, d, **e):\n\treturn [x async for x in a]",
		"x = f'{a!r:>{w}} {b=}' 'c' \\\n  rb'\\x00'",
		"class A(B):\n  @p\n  def f(s): nonlocal x; super().f(*s[1:, ::2])",
		"try:\n  with (a as b, c): yield\nexcept E as e: raise\nfinally: del x, y[0]",
		"{**a, 1: (y := 0x_f)}; {i: j for i, *j in k if not i < 1e-3 <= 2}",
	} {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if _, err := Compile(src); err != nil && ErrorLine(err) < 1 {
			t.Errorf("%v has no line", err)
		}
	})
}
