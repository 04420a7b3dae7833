package source

import (
	"math"
	"path"
	"strconv"

	"stagecraft/engine/internal/conf"
	"stagecraft/engine/internal/expr"
	"stagecraft/engine/internal/vfs"
)

// A catalogIndex stands behind a partitioned table. The catalog knows its folders, so Spark lists
// their files only when a query needs them, and does not know their size. It answers to CatalogFileIndex.
type catalogIndex struct {
	env Env
	// listed holds the folders whose files Spark has listed, and remembers.
	listed map[string]bool
	// measured says that ANALYZE TABLE has told the catalog the table's size.
	measured bool
}

// LoadTable is Load for a partitioned table of the catalog. It starts no job.
func LoadTable(env Env, spec ReadSpec, measured bool) (*Relation, error) {
	onDriver := env
	onDriver.Conf = env.Conf.Clone()
	if err := onDriver.Conf.Force(conf.ParallelListingThreshold.Key, strconv.Itoa(math.MaxInt32)); err != nil {
		return nil, err
	}
	relation, err := Load(onDriver, spec)
	if err != nil {
		return nil, err
	}
	relation.catalog = &catalogIndex{env: env, listed: map[string]bool{}, measured: measured}
	return relation, nil
}

// PruneTable is Prune while optimizing: the folders that remain are listed, so their size is known.
func (r *Relation) PruneTable(filters []expr.Expr, partitionColumns expr.Attributes) (*Relation, error) {
	kept, err := r.Prune(filters, partitionColumns)
	if err != nil || r.catalog == nil {
		return kept, err
	}
	err = kept.ListFolders()
	kept.catalog, kept.byFolder = nil, true
	return kept, err
}

// ListFolders lists the folders of a partitioned table that no query has needed yet. Many take a job.
func (r *Relation) ListFolders() error {
	if r.catalog == nil {
		return nil
	}
	var unlisted []vfs.Info
	for _, folder := range r.Folders() {
		if !r.catalog.listed[folder] {
			r.catalog.listed[folder] = true
			unlisted = append(unlisted, vfs.Info{Path: folder, Dir: true})
		}
	}
	_, err := r.catalog.env.list(unlisted, "folders of the table are read for the first time")
	return err
}

// Folders gives the path of each partition.
func (r *Relation) Folders() []string {
	var folders []string
	for _, partition := range r.Partitions {
		if len(partition.Files) > 0 {
			folders = append(folders, path.Dir(partition.Files[0].Path))
		}
	}
	return folders
}
