// Package datetime is Python's datetime module. Local time is UTC.
package datetime

import (
	"time"

	"stagecraft/engine/internal/python"
)

type (
	// Date is datetime.date, held as its midnight in UTC.
	Date struct{ Time time.Time }
	// DateTime is datetime.datetime. Time is the wall clock, written as if in UTC.
	DateTime struct {
		Time time.Time
		// Zone is nil for a naive value.
		Zone *Zone
	}
	// Delta is datetime.timedelta.
	Delta struct{ Micros int64 }
	// Zone is datetime.timezone: a fixed offset.
	Zone struct{ offset time.Duration }
)

var (
	dateClass     = python.NewClass("datetime.date")
	dateTimeClass = python.NewClass("datetime.datetime", dateClass)
	deltaClass    = python.NewClass("datetime.timedelta")
	zoneClass     = python.NewClass("datetime.timezone")
)

// Class implements python.Value.
func (Date) Class() *python.Class { return dateClass }

// Class implements python.Value.
func (DateTime) Class() *python.Class { return dateTimeClass }

// Class implements python.Value.
func (Delta) Class() *python.Class { return deltaClass }

// Class implements python.Value.
func (*Zone) Class() *python.Class { return zoneClass }

// Instant is the moment that d names, in UTC.
func (d DateTime) Instant() time.Time {
	if d.Zone == nil {
		return d.Time
	}
	return d.Time.Add(-d.Zone.offset)
}
