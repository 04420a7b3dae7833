package stdlib

import (
	"time"

	"stagecraft/engine/internal/python"
)

func calendarModule(m *python.Module) {
	for suffix, letters := range map[string]int{"_name": len("Wednesday"), "_abbr": 3} {
		spell := func(name string) value { return python.Str(name[:min(letters, len(name))]) }
		months, days := python.Tuple{python.Str("")}, python.Tuple{}
		for month := time.January; month <= time.December; month++ {
			months = append(months, spell(month.String()))
		}
		for day := range time.Weekday(7) {
			days = append(days, spell(((day + 1) % 7).String()))
		}
		m.Set("month"+suffix, months)
		m.Set("day"+suffix, days)
	}
	lastDay := func(year, month int) int { return time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day() }
	m.Func("isleap(year)", func(_ *thread, a args) value { return python.Bool(lastDay(a.Int(0), 2) == 29) })
	m.Func("monthrange(year, month)", func(t *thread, a args) value {
		first := t.CallMethod(t.Import("datetime"), "date", a[0], a[1], python.Int(1))
		return python.Tuple{t.CallMethod(first, "weekday"), python.Int(lastDay(a.Int(0), a.Int(1)))}
	})
}
