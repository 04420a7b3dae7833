// Package conf holds a session's settings. It answers to SQLConf.
//
// A setting is modelled (an Entry), fixed (accepted only at the value that the
// engine behaves by), harmless (accepted and ignored), or else refused.
package conf

import (
	"maps"
	"slices"
	"strings"

	"stagecraft/engine/internal/sparkerr"
)

// A Conf is the settings of one session. Only the driver changes it.
type Conf struct {
	values map[string]string
	// forced values win over those that the script sets.
	forced map[string]string
}

// New returns Spark's defaults.
func New() *Conf { return &Conf{values: map[string]string{}, forced: map[string]string{}} }

// Clone returns a copy that later changes to c leave alone.
func (c *Conf) Clone() *Conf {
	return &Conf{values: maps.Clone(c.values), forced: maps.Clone(c.forced)}
}

// Set changes a setting. It refuses one that would change counts or results in a way that the engine doesn't model.
func (c *Conf) Set(key, value string) error {
	if err := check(key, value); err != nil {
		return err
	}
	c.values[key] = value
	return nil
}

// Force sets a value that wins over the script's own, earlier or later. Forced ExcludedRules add to the script's.
func (c *Conf) Force(key, value string) error {
	if err := check(key, value); err != nil {
		return err
	}
	c.forced[key] = value
	return nil
}

// Unset goes back to the default.
func (c *Conf) Unset(key string) { delete(c.values, key) }

// Lookup returns the text that spark.conf.get gives: the value that was set, or else the default.
func (c *Conf) Lookup(key string) (string, bool) {
	if text, ok := c.Explicit(key); ok {
		return text, true
	}
	if entry, ok := entries[key]; ok {
		return entry.defaultText, entry.defaultText != ""
	}
	if values, ok := fixed[key]; ok {
		return values[0], true
	}
	text, ok := harmlessDefaults[key]
	return text, ok
}

// Explicit returns a value only if it was set, as spark.conf.get(key, default) does.
func (c *Conf) Explicit(key string) (string, bool) {
	own, isSet := c.values[key]
	forced, isForced := c.forced[key]
	switch {
	case isSet && isForced && key == ExcludedRules.Key:
		return own + "," + forced, true
	case isForced:
		return forced, true
	default:
		return own, isSet
	}
}

// Keys lists the settings that were set, sorted.
func (c *Conf) Keys() []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(c.values)), maps.Keys(c.forced))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Modelled lists the keys of the settings that the engine obeys, sorted.
func Modelled() []string { return slices.Sorted(maps.Keys(entries)) }

func check(key, value string) error {
	if entry, ok := entries[key]; ok {
		return entry.check(value)
	}
	if values, ok := fixed[key]; ok {
		if slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, strings.TrimSpace(value)) }) {
			return nil
		}
		return sparkerr.Unsupported("the setting %s = %s; it works as if that were %s", key, value, values[0])
	}
	if isHarmless(key) {
		return nil
	}
	return sparkerr.Unsupported("the setting %s, which may change what Spark does", key)
}
