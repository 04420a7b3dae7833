// Package datetime reads and writes dates and timestamps as text, freely or by
// a Java pattern. It answers to DateTimeUtils and TimestampFormatter. The
// session's time zone is always UTC.
package datetime

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A named zone must mean the same on every machine.

	"stagecraft/engine/internal/types"
)

// A cursor reads text from left to right.
type cursor struct{ rest string }

func (c *cursor) skip(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

// number reads as many digits as it may, and fails on fewer than it must.
func (c *cursor) number(fewest, most int) (n int, ok bool) {
	i := 0
	for ; i < most && i < len(c.rest) && c.rest[i] >= '0' && c.rest[i] <= '9'; i++ {
		n = n*10 + int(c.rest[i]-'0')
	}
	c.rest = c.rest[i:]
	return n, i >= fewest
}

// fraction reads the digits after a decimal point as nanoseconds.
func (c *cursor) fraction(fewest, most int) (nanos int, ok bool) {
	before := len(c.rest)
	nanos, ok = c.number(fewest, most)
	for range 9 - (before - len(c.rest)) {
		nanos *= 10
	}
	return nanos, ok
}

// fields are the parts of a timestamp, as they are read.
type fields struct {
	year, month, day, hour, minute, second, nanos int
	zone                                          *time.Location
}

func epoch() fields { return fields{year: 1970, month: 1, day: 1, zone: time.UTC} }

// instant fails on a field out of range, such as 30 February.
func (f fields) instant() (time.Time, bool) {
	t := time.Date(f.year, time.Month(f.month), f.day, f.hour, f.minute, f.second, f.nanos, f.zone)
	return t, int(t.Month()) == f.month && t.Day() == f.day && f.hour < 24 && f.minute < 60 && f.second < 60
}

// date reads yyyy, yyyy-m or yyyy-m-d. Only the last may have text after it.
func (c *cursor) date(f *fields) (ok bool) {
	negative := !c.skip("+") && c.skip("-")
	if f.year, ok = c.number(4, 7); negative {
		f.year = -f.year
	}
	for _, part := range []*int{&f.month, &f.day} {
		if !ok || !c.skip("-") {
			return ok && c.rest == ""
		}
		*part, ok = c.number(1, 2)
	}
	return ok && (c.rest == "" || c.skip(" ") || c.skip("T"))
}

// clock reads h, h:m or h:m:s.f and, after the seconds, a zone.
func (c *cursor) clock(f *fields) (ok bool) {
	f.hour, ok = c.number(1, 2)
	for _, part := range []*int{&f.minute, &f.second} {
		if !ok || !c.skip(":") {
			return ok && c.rest == ""
		}
		*part, ok = c.number(1, 2)
	}
	if c.skip(".") {
		f.nanos, _ = c.fraction(0, 9)
		c.rest = strings.TrimLeft(c.rest, "0123456789")
	}
	if ok && c.rest != "" {
		f.zone, ok = Zone(strings.TrimSpace(c.rest))
	}
	return ok
}

// ParseDate reads a date as a cast does. It gives days since 1970.
func ParseDate(text string) (int32, bool) {
	c, f := cursor{strings.TrimSpace(text)}, epoch()
	if !c.date(&f) {
		return 0, false
	}
	t, ok := f.instant()
	return types.DateOf(t), ok
}

// ParseTimestamp reads a timestamp as a cast does. It gives microseconds since 1970.
func ParseTimestamp(text string) (int64, bool) {
	c, f := cursor{strings.TrimSpace(text)}, epoch()
	if !c.date(&f) || c.rest != "" && !c.clock(&f) {
		return 0, false
	}
	t, ok := f.instant()
	return t.UnixMicro(), ok
}

var (
	offsetSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:UTC|GMT|UT)?([+-])(\d\d?)(?::?(\d\d?))?$`)
	})
	zones sync.Map

	// shortZones are the abbreviations that Java maps to regions.
	shortZones = map[string]string{
		"Z": "UTC", "UT": "UTC", "PST": "America/Los_Angeles", "CST": "America/Chicago", "IST": "Asia/Kolkata",
		"JST": "Asia/Tokyo", "AET": "Australia/Sydney", "CTT": "Asia/Shanghai", "BST": "Asia/Dhaka",
	}
)

// Zone finds a time zone by its region, abbreviation or offset.
func Zone(name string) (*time.Location, bool) {
	if known, ok := zones.Load(name); ok {
		return known.(*time.Location), true
	}
	zone, ok := findZone(name)
	if ok {
		zones.Store(name, zone)
	}
	return zone, ok
}

func findZone(name string) (*time.Location, bool) {
	if parts := offsetSyntax().FindStringSubmatch(name); parts != nil {
		hours, _ := strconv.Atoi(parts[2])
		minutes, _ := strconv.Atoi(parts[3])
		sign, _ := strconv.Atoi(parts[1] + "1")
		return time.FixedZone(name, sign*(hours*3600+minutes*60)), hours <= 18 && minutes < 60
	}
	if region, ok := shortZones[name]; ok {
		name = region
	}
	zone, err := time.LoadLocation(name)
	return zone, err == nil && name != "" && name != "Local"
}
