package query

import "stagecraft/engine/internal/physical"

// Tail brings the last n rows to the driver. Unlike take, it builds no new
// query, so it shares its shuffles with a collect of the same Dataset.
func (e *Execution) Tail(name string, n int) (rows [][]any, err error) {
	err = e.run(name, true, func() error {
		batches, err := e.runtime.Collect(&physical.CollectTail{N: max(n, 0), Child: e.executed}, whyAction(name))
		rows = physical.Rows(batches)
		return err
	})
	return rows, err
}
