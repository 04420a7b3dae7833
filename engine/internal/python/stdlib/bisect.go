package stdlib

import (
	"sort"

	"stagecraft/engine/internal/python"
)

func bisectModule(m *python.Module) {
	for _, name := range []string{"bisect", "bisect_right", "bisect_left"} {
		m.Func(name+"(a, x)", func(t *thread, a args) value {
			return python.Int(sort.Search(t.Len(a[0]), func(i int) bool {
				if name == "bisect_left" {
					return !t.Less(t.Index(a[0], python.Int(i)), a[1])
				}
				return t.Less(a[1], t.Index(a[0], python.Int(i)))
			}))
		})
	}
}
