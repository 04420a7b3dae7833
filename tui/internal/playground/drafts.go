package playground

import (
	"fmt"
	"slices"
	"strings"

	"stagecraft/exercises/progress"
)

// A Draft is a script that no file holds yet.
type Draft struct {
	SQL bool
	// Base is the Version of the file that the edits began from.
	Base string
	Text string
}

// The starters are what a newcomer sees first.
var (
	PythonStarter = Draft{Text: `# Which countries bring in the most? ctrl+r runs this.
from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
totals = orders.groupBy("country").agg(F.sum("amt").alias("total"))
totals.orderBy(F.desc("total")).show(3)

# Next, put .coalesce(1) after the read. Which counts will move?
`}
	SQLStarter = Draft{SQL: true, Text: `-- Which countries bring in the most? ctrl+r runs this.
CREATE TEMPORARY VIEW orders USING parquet OPTIONS (path "data/orders");

SELECT country, sum(amt) AS total
FROM orders GROUP BY country
ORDER BY total DESC LIMIT 3;

-- Next, take the LIMIT away. Which counts will move?
`}
)

func (d Draft) encode() string { return fmt.Sprintf("%t %s\n%s", d.SQL, d.Base, d.Text) }

func decode(stored string) Draft {
	head, text, _ := strings.Cut(stored, "\n")
	sql, base, _ := strings.Cut(head, " ")
	return Draft{SQL: sql == "true", Base: base, Text: text}
}

// A Slot is where the draft of one file, or the one without a file, is kept.
type Slot struct {
	store *progress.Store
	key   string
	// mine is what this program last read or wrote there.
	mine string
}

// OpenSlot opens the slot of a file's path, or of "", and returns the draft in it.
func OpenSlot(store *progress.Store, path string) (slot *Slot, draft Draft, found bool) {
	slot = &Slot{store: store, key: "playground:" + path}
	slot.mine = store.Draft(slot.key)
	return slot, decode(slot.mine), slot.mine != ""
}

// Keep stores a draft.
func (s *Slot) Keep(d Draft) { s.write(d.encode()) }

// Clear says that the file holds the text now.
func (s *Slot) Clear() { s.write("") }

// write first shelves what a playground in another terminal has put there.
func (s *Slot) write(value string) {
	if other := s.store.Draft(s.key); other != s.mine {
		Shelve(s.store, decode(other))
	}
	s.mine = value
	s.store.SaveDraft(s.key, value)
}

func shelfKey(place int) string { return fmt.Sprint("playground/shelf/", place) }

// Shelf lists the drafts that others have replaced, the oldest first.
func Shelf(store *progress.Store) []Draft {
	var drafts []Draft
	for {
		stored := store.Draft(shelfKey(len(drafts)))
		if stored == "" {
			return drafts
		}
		drafts = append(drafts, decode(stored))
	}
}

// Shelve keeps a draft that is about to be replaced, unless there is nothing of the user's in it.
func Shelve(store *progress.Store, d Draft) {
	d.Base = ""
	shelf := Shelf(store)
	if strings.TrimSpace(d.Text) != "" && d != PythonStarter && d != SQLStarter && !slices.Contains(shelf, d) {
		store.SaveDraft(shelfKey(len(shelf)), d.encode())
	}
}
