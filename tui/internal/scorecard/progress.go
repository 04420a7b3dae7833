package scorecard

import (
	"fmt"
	"io/fs"
	"slices"
	"time"

	"stagecraft/exercises"
	"stagecraft/exercises/drill"
	"stagecraft/exercises/progress"
	"stagecraft/tui/internal/theme"
	"stagecraft/tui/internal/view"
)

// A Standing is all that is known of one profile in one pack.
type Standing struct {
	Profile  string            `json:"profile"`
	Profiles []string          `json:"profiles"`
	Mastery  progress.Tally    `json:"mastery"`
	Due      []progress.Review `json:"reviews_due"`
	Drills   []drill.Summary   `json:"drills"`
	Warning  string            `json:"warning,omitempty"`

	topics []string
}

// Stand reads a store.
func Stand(store *progress.Store, pack fs.FS, all []*exercises.Exercise, now time.Time) Standing {
	s := Standing{
		Profile: store.Profile(), Profiles: store.Profiles(), Mastery: store.Mastery(all),
		Due: append([]progress.Review{}, drill.Due(store, pack, now)...), Drills: []drill.Summary{}, topics: drill.Topics(all),
	}
	for _, sitting := range drill.Sittings(store) {
		s.Drills = append(s.Drills, sitting.Summary())
	}
	s.Warning = store.Warning()
	return s
}

// Topics renders mastery by topic.
func (s Standing) Topics(width int) []string {
	rows := [][]string{view.Header("topic", "mastery", "", "tried", "explanations")}
	for _, topic := range s.topics {
		rows = append(rows, masteryRow(view.Line(topic), s.Mastery.Topics[topic]))
	}
	total, drills := s.Mastery.Total, view.Count(len(s.Drills), "drill")
	rows = slices.Insert(rows, 1, masteryRow(theme.Strong.Render("all"), total))
	return view.Stack(
		view.Prose(fmt.Sprintf("%d of %s tried, %s, %s due.", total.Engine.Answered+total.Person.Answered,
			view.Count(total.Engine.Questions+total.Person.Questions, "exercise"), drills, view.Count(len(s.Due), "review")), width),
		view.Fold(view.Table("llrrl", rows), width),
		view.Paint(theme.Dim, view.Prose("Mastery is the mean credit of your latest answer to each exercise, with 0 for one not tried. "+
			"Explanations are marked by a person, and counted apart.", width)),
	)
}

func masteryRow(name string, scores progress.Scores) []string {
	row := []string{name, "", "", "", ""}
	if engine := scores.Engine; engine.Questions > 0 {
		row[1], row[2], row[3] = meter(engine), fmt.Sprintf("%d%%", engine.Percent()), fmt.Sprintf("%d of %d", engine.Answered, engine.Questions)
	}
	if scores.Person.Questions > 0 {
		row[4] = fmt.Sprintf("%d of %d tried", scores.Person.Answered, scores.Person.Questions)
	}
	if scores.Person.Answered > 0 {
		row[4] += fmt.Sprintf(", %d%%", scores.Person.Percent())
	}
	return row
}

// DrillLine names a drill in a list, and says how it went. It keeps an unfinished one's score back.
func DrillLine(s drill.Summary) (name, outcome string) {
	name = fmt.Sprintf("%3d  %s  %s", s.ID, s.Started.Format(dateLayout), Mode(s.Spec))
	switch {
	case !s.Finished:
		return name, "not finished: " + answered(s.Total)
	case s.Total.Engine.Questions == 0:
		return name, share(s.Total.Person) + " by a person, in " + Clock(s.Seconds)
	default:
		return name, share(s.Total.Engine) + " in " + Clock(s.Seconds)
	}
}

// History lists the drills.
func (s Standing) History(width int) []string {
	var rows [][]string
	for _, summary := range s.Drills {
		name, outcome := DrillLine(summary)
		rows = append(rows, []string{name, outcome})
	}
	return view.Titled("Drills", view.Fold(view.Table("ll", rows), width))
}
