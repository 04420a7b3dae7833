// Package conf holds a session's settings. It answers to SQLConf.
package conf

// An Entry is a setting that the engine models.
type Entry[T any] struct {
	Key string
	// Default is the text that spark.conf.get gives; it is empty for a setting without one.
	Default string
	parse   func(string) (T, error)
}

// A Conf is the settings of one session.
type Conf struct{ values map[string]string }

// New returns Spark's defaults.
func New() *Conf { return &Conf{values: map[string]string{}} }

// Get returns the setting's value in c, or the zero value if it has none.
func (e *Entry[T]) Get(c *Conf) T {
	text, ok := c.values[e.Key]
	if !ok {
		text = e.Default
	}
	value, _ := e.parse(text) // Set has checked it
	return value
}

// IsSet reports whether c has a value of its own for the setting.
func (e *Entry[T]) IsSet(c *Conf) bool {
	_, ok := c.values[e.Key]
	return ok
}
