package session

import (
	"maps"
	"path"
	"slices"
	"strings"

	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/sparkerr"
	"stagecraft/engine/internal/sql"
	"stagecraft/engine/internal/types"
	"stagecraft/engine/internal/vfs"
)

// The commands of this file change a table without a job.

// addColumns changes only the schema. The old files give null for the new columns.
func (s *Session) addColumns(c *sql.AddColumns) error {
	target, err := s.findTable(c.Name, "ADD COLUMNS")
	if err != nil {
		return err
	}
	t := target.table
	for _, added := range types.Struct(c.Columns...).AsNullable().Fields {
		if slices.ContainsFunc(t.schema, func(f types.Field) bool { return s.sameName(f.Name, added.Name) }) {
			return columnExists(added.Name)
		}
		t.schema = slices.Insert(slices.Clone(t.schema), len(t.schema)-len(t.layout.PartitionBy), added)
	}
	maps.Copy(t.notes, c.Notes)
	s.Catalog.uncache(target.name)
	return s.refresh(target)
}

func (s *Session) rename(c *sql.Rename) error {
	return s.withEntry(c.Name, false, func(e *entry) error {
		name := TableName{e.name.Database, strings.ToLower(c.To[len(c.To)-1])}
		if s.Catalog.get(name) != nil {
			return tableExists(name)
		}
		if t := e.table; t != nil && !t.external {
			moved := path.Join(s.Catalog.Location(name.Database), name.Name)
			if err := s.moveFiles(t.layout.Path, moved); err != nil {
				return err
			}
			t.layout.Path = moved
		}
		delete(s.Catalog.shelf(e.name), e.name.folded())
		if e.name = name; e.view != nil {
			e.view.Name = name.parts()
		}
		s.Catalog.put(e)
		return s.refresh(e)
	})
}

func (s *Session) moveFiles(from, to string) error {
	info, err := s.FS.Stat(from)
	if err != nil {
		return nil //nolint:nilerr // A table that was never written has no folder.
	}
	if !info.Dir {
		content, err := s.FS.ReadFile(from)
		if err != nil {
			return err
		}
		return s.FS.WriteFile(to, content)
	}
	inside, err := s.FS.ReadDir(from)
	if err == nil {
		err = s.FS.MkdirAll(to)
	}
	for _, next := range inside {
		if err == nil {
			err = s.moveFiles(next.Path, path.Join(to, next.Name()))
		}
	}
	if err != nil {
		return err
	}
	return s.FS.RemoveAll(from)
}

// truncate removes the files of a table, or the folders of one partition.
func (s *Session) truncate(c *sql.Truncate) error {
	target, err := s.findTable(c.Name, "removing the rows")
	if err != nil {
		return err
	}
	t := target.table
	if t.external {
		return sparkerr.Unsupported("TRUNCATE TABLE or DROP PARTITION of a table with a location of its own")
	}
	folders, err := s.partitionFolders(t, c.Partition)
	if err != nil {
		return err
	}
	if len(folders) == 0 && c.Partition != nil && !c.IfExists {
		return sparkerr.Analysis("PARTITIONS_NOT_FOUND", "The partition(s) cannot be found in table %s.", quoted(target.name.parts()))
	}
	for _, folder := range folders {
		if err := s.FS.RemoveAll(folder.Path); err != nil {
			return err
		}
		// A truncated table keeps its partitions, empty.
		if c.Partition == nil {
			if err := s.FS.MkdirAll(folder.Path); err != nil {
				return err
			}
		}
	}
	t.measured = false
	return s.refresh(target)
}

// partitionFolders lists the innermost folders of a table that have the given values.
func (s *Session) partitionFolders(t *table, values []sql.PartitionValue) ([]vfs.Info, error) {
	levels := slices.Repeat([]string{"*=*"}, len(t.layout.PartitionBy))
	for _, p := range values {
		i := slices.IndexFunc(t.partitionSchema(), func(f types.Field) bool { return s.sameName(p.Column, f.Name) })
		if _, isLiteral := p.Value.(*expr.Literal); i < 0 || !isLiteral {
			return nil, sparkerr.Unsupported("this value of %s in a PARTITION clause", p.Column)
		}
		levels[i] = t.partitionSchema()[i].Name + "=" + p.Value.String()
	}
	return s.FS.Glob(path.Join(t.layout.Path, path.Join(levels...)))
}
