package progress

import (
	"cmp"
	"database/sql"
	"maps"
	"slices"
	"time"
)

const day = 24 * time.Hour

// waits are the rungs of a Leitner ladder: how long an exercise rests before it is asked again.
var waits = []time.Duration{10 * time.Minute, day, 3 * day, 7 * day, 21 * day, 60 * day}

// A Review says when an exercise is to be asked again.
type Review struct {
	Exercise string    `json:"exercise"`
	Due      time.Time `json:"due"`
	// Seed is the variant that was seen last.
	Seed int64 `json:"-"`

	rung int
}

// Reviews schedules every exercise that has been tried, the soonest first.
func (s *Store) Reviews() []Review {
	// Home waits for this, so it reads only what the schedule needs.
	attempts := query(s, `SELECT exercise, seed, at_ms, grade ->> 'credit' FROM attempts WHERE profile = ? AND pack = ? ORDER BY id`,
		func(rows *sql.Rows, a *Attempt) error {
			var at int64
			err := rows.Scan(&a.Exercise, &a.Seed, &at, &a.Grade.Credit)
			a.At = time.UnixMilli(at)
			return err
		})
	reviews := map[string]Review{}
	for _, attempt := range attempts {
		reviews[attempt.Exercise] = reviews[attempt.Exercise].after(attempt)
	}
	return slices.SortedFunc(maps.Values(reviews), func(a, b Review) int {
		return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Exercise, b.Exercise))
	})
}

// after climbs a rung for a right answer, steps down for a near miss, and starts over for a worse one.
func (r Review) after(a Attempt) Review {
	r.Exercise, r.Seed = a.Exercise, a.Seed
	switch {
	case a.Grade.Credit < 0.75:
		r.rung = 0
	case a.Grade.Credit < 1:
		r.rung = max(r.rung-1, 0)
	case a.At.Before(r.Due) && r.rung > 0:
		return r // An early answer does not show that the memory lasts.
	default:
		r.rung = min(r.rung+1, len(waits)-1)
	}
	r.Due = a.At.Add(waits[r.rung])
	return r
}
