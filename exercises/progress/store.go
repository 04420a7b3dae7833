// Package progress keeps a learner's answers, drafts and drills in SQLite, and
// works out from the answers what is mastered and what is due for review.
//
// Nobody should be stopped from learning by a bad disk, so no method returns an
// error: the store carries on as well as it can, and Warning says what went wrong.
package progress

import (
	"cmp"
	"database/sql"
	"fmt"
	"sync"
)

// DefaultProfile is the profile of someone who has named none.
const DefaultProfile = "default"

// A Store holds the records of one profile in one content pack. Several programs may share its file.
type Store struct {
	db   *sql.DB
	pack string

	mu      sync.Mutex
	profile string
	warning string
	changes int
}

// Open opens the store in dir, and makes it if there is none. Pack is any name
// that tells one content pack from another. If the file is damaged, or newer than
// this program, it is left as it is and the store lives in memory.
func Open(dir, profile, pack string) *Store {
	db, err := openFile(dir)
	if err == nil {
		return &Store{db: db, pack: pack, profile: cmp.Or(profile, DefaultProfile)}
	}
	s := InMemory()
	s.Use(profile)
	s.warning = fmt.Sprintf("Progress is not being saved: %v.", err)
	return s
}

// InMemory returns a store that lasts until it is closed.
func InMemory() *Store {
	db, err := connect(":memory:")
	if err == nil {
		err = migrate(db, migrations)
	}
	if err != nil {
		panic(err) // No file is involved, so the schema itself is wrong.
	}
	return &Store{db: db, profile: DefaultProfile}
}

// Close ends the store's use. All that it was given is saved already.
func (s *Store) Close() { s.note("closed", s.db.Close()) }

// Warning says why something was not saved or read, or is empty if all is well.
func (s *Store) Warning() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.warning
}

// Profile is the name of the profile in use.
func (s *Store) Profile() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.profile
}

// Use switches to another profile, which need not exist yet.
func (s *Store) Use(profile string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.profile = cmp.Or(profile, DefaultProfile)
	s.changes++
}

// Changes counts this program's writes and switches of profile, so that a screen knows when to read again.
func (s *Store) Changes() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changes
}

// Profiles lists the default profile, the one in use, and all that have a record in this pack.
func (s *Store) Profiles() []string {
	return query(s, `
		SELECT ?1 UNION SELECT ?3
		UNION SELECT profile FROM attempts WHERE pack = ?2
		UNION SELECT profile FROM drills WHERE pack = ?2
		UNION SELECT profile FROM places WHERE pack = ?2 ORDER BY 1`,
		func(rows *sql.Rows, name *string) error { return rows.Scan(name) }, DefaultProfile)
}

// note keeps the first failure, since later ones tend to follow from it.
func (s *Store) note(verb string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil && s.warning == "" {
		s.warning = fmt.Sprintf("Some progress could not be %s: %v.", verb, err)
	}
}

// scoped puts the profile and the pack first: they are ?1 and ?2 of every statement.
func (s *Store) scoped(args []any) []any { return append([]any{s.Profile(), s.pack}, args...) }

// exec returns the ID of the row that the statement inserted, if it did.
func (s *Store) exec(statement string, args ...any) (id int64) {
	result, err := s.db.Exec(statement, s.scoped(args)...)
	if err == nil {
		id, err = result.LastInsertId()
	}
	s.note("saved", err)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes++
	return id
}

func query[T any](s *Store, statement string, scan func(*sql.Rows, *T) error, args ...any) (all []T) {
	rows, err := s.db.Query(statement, s.scoped(args)...)
	if err != nil {
		s.note("read", err)
		return nil
	}
	for rows.Next() {
		var row T
		if err := scan(rows, &row); err != nil {
			s.note("read", err)
			continue
		}
		all = append(all, row)
	}
	s.note("read", cmp.Or(rows.Err(), rows.Close()))
	return all
}

func first[T any](rows []T) (row T) {
	if len(rows) > 0 {
		return rows[0]
	}
	return row
}
