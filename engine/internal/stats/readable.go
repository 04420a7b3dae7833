package stats

import (
	"math"
	"strconv"
)

// Readable words a size for a reason that people read, such as "733 B" or "1 MiB",
// where a plan would print "733.0 B" and "1024.0 KiB".
func Readable(bytes int64) string {
	value, unit := float64(bytes), "B"
	for _, larger := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if value >= 1024 {
			value, unit = value/1024, larger
		}
	}
	return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64) + " " + unit
}
