package stdlib

import (
	"container/heap"

	"stagecraft/engine/internal/python"
)

// listHeap lets package heap work on a Python list.
type listHeap struct {
	t    *thread
	list *python.List
}

func heapOf(t *thread, v value) listHeap {
	list, ok := v.(*python.List)
	if !ok {
		panic(python.TypeError.Errorf("heap argument must be a list"))
	}
	t.Step(8)
	return listHeap{t, list}
}

func (h listHeap) Len() int           { return len(h.list.Items) }
func (h listHeap) Less(i, j int) bool { return h.t.Less(h.list.Items[i], h.list.Items[j]) }
func (h listHeap) Swap(i, j int)      { h.list.Items[i], h.list.Items[j] = h.list.Items[j], h.list.Items[i] }
func (h listHeap) Pop() any           { return h.t.CallMethod(h.list, "pop") }

func (h listHeap) Push(x any) {
	item, _ := x.(value)
	h.list.Items = python.Append(h.list.Items, item)
}

func (h listHeap) smallest() value {
	if h.Len() == 0 {
		panic(python.IndexError.Errorf("index out of range"))
	}
	item, _ := heap.Pop(h).(value)
	return item
}

func heapqModule(m *python.Module) {
	for name, largest := range map[string]bool{"nlargest": true, "nsmallest": false} {
		m.Func(name+"(n, iterable, key=None)", func(t *thread, a args) value {
			return python.NewList(t.Smallest(a.Int(0), t.Items(a[1]), a[2], largest))
		})
	}
	m.Func("heapify(heap)", func(t *thread, a args) value {
		t.Step(t.Len(a[0]))
		heap.Init(heapOf(t, a[0]))
		return python.None
	})
	m.Func("heappush(heap, item)", func(t *thread, a args) value {
		heap.Push(heapOf(t, a[0]), a[1])
		return python.None
	})
	m.Func("heappop(heap)", func(t *thread, a args) value { return heapOf(t, a[0]).smallest() })
	m.Func("heappushpop(heap, item)", func(t *thread, a args) value {
		heap.Push(heapOf(t, a[0]), a[1])
		return heapOf(t, a[0]).smallest()
	})
	m.Func("heapreplace(heap, item)", func(t *thread, a args) value {
		item := heapOf(t, a[0]).smallest()
		heap.Push(heapOf(t, a[0]), a[1])
		return item
	})
}
