package format

import (
	"cmp"
	"strings"
	"time"

	"stagecraft/engine/internal/datetime"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/types"
)

// Times reads and writes dates and timestamps under dateFormat and timestampFormat.
// Each task works on a copy of its own.
type Times struct {
	// Date and Timestamp are nil without the option, and then text is read as a cast reads it.
	Date, Timestamp *datetime.Pattern
	// Err is set by a text that Spark 2 would have read, for which Spark 3 fails the job.
	Err error
	// lenient says that Spark would carry a 13th month over into the next year.
	lenient bool
}

func newTimes(options *Options, policy datetime.Policy) Times {
	options.Only("timeZone", "UTC", "GMT", "Etc/UTC")
	options.Only("enableDateTimeParsingFallback")
	options.Ignore("timestampNTZFormat")
	pattern := func(name string) *datetime.Pattern {
		text, ok := options.Lookup(name)
		if !ok {
			return nil
		}
		compiled, err := policy.Compile(text)
		options.Fail(err)
		return compiled
	}
	return Times{Date: pattern("dateFormat"), Timestamp: pattern("timestampFormat"), lenient: policy == datetime.Legacy}
}

// ParseDate gives days since 1970.
func (t *Times) ParseDate(text string) (int32, bool) {
	if t.Date == nil {
		return datetime.ParseDate(text)
	}
	micros, ok := t.parse(t.Date, text)
	return types.DateOf(types.TimestampTime(micros)), ok
}

// ParseTimestamp gives microseconds since 1970.
func (t *Times) ParseTimestamp(text string) (int64, bool) {
	if t.Timestamp == nil {
		return ParseAnyTimestamp(text)
	}
	return t.parse(t.Timestamp, text)
}

// ParseAnyTimestamp reads a timestamp without a pattern. Spark takes a bare time, such as 12:30, for one of today.
func ParseAnyTimestamp(text string) (int64, bool) {
	if colon := strings.IndexByte(text, ':'); colon == 1 || colon == 2 {
		text = time.Now().UTC().Format(time.DateOnly) + " " + text
	}
	return datetime.ParseTimestamp(text)
}

func (t *Times) parse(pattern *datetime.Pattern, text string) (int64, bool) {
	micros, ok := pattern.Parse(text)
	if !ok && t.lenient && strings.ContainsAny(text, "0123456789") {
		t.Err = cmp.Or[error](t.Err, sparkerr.Unsupported("a malformed date in a file under the LEGACY time parser"))
	} else if !ok {
		t.Err = cmp.Or(t.Err, pattern.LegacyError(text))
	}
	return micros, ok
}

// FormatDate prints days since 1970.
func (t *Times) FormatDate(days int32) string {
	if t.Date == nil {
		return types.FormatDate(days)
	}
	return t.Date.Format(types.DateTime(days).UnixMicro())
}

// FormatTimestamp prints microseconds since 1970.
func (t *Times) FormatTimestamp(micros int64) string {
	if t.Timestamp == nil {
		return types.TimestampTime(micros).Format("2006-01-02T15:04:05.000Z")
	}
	return t.Timestamp.Format(micros)
}
