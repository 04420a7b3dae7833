package drill

import (
	"io/fs"
	"slices"
	"time"

	"stagecraft/exercises/progress"
)

// reviewLength keeps a backlog from becoming one endless sitting.
const reviewLength = 10

// Due lists the reviews that are due, of exercises that the pack still has.
func Due(store *progress.Store, pack fs.FS, now time.Time) []progress.Review {
	return slices.DeleteFunc(store.Reviews(), func(review progress.Review) bool {
		_, err := fs.Stat(pack, "exercises/"+review.Exercise+".md")
		return err != nil || review.Due.After(now)
	})
}

// Review plans a practice drill of the first reviews, each in the variant after the one seen last.
func (b *Bank) Review(due []progress.Review) Plan {
	plan := Plan{Spec: Spec{Review: true}, Content: b.Version}
	for _, review := range due {
		if e, err := find(b.All, review.Exercise); err == nil && len(plan.Questions) < reviewLength {
			plan.Questions = append(plan.Questions, question(e, uint64(review.Seed)%uint64(e.Variants())+1))
		}
	}
	return plan
}
