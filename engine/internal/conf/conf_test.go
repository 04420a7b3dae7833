package conf

import (
	"errors"
	"testing"

	"stagecraft/engine/internal/sparkerr"
)

func TestSetAcceptsRejectsOrRefuses(t *testing.T) {
	for _, c := range []struct{ key, value, want string }{
		{"spark.sql.shuffle.partitions", " 8", "accepted"},
		{"spark.sql.shuffle.partitions", "0", "rejected"},
		{"spark.sql.shuffle.partitions", "auto", "rejected"},
		{"spark.sql.adaptive.enabled", "False", "accepted"},
		{"spark.sql.adaptive.enabled", "no", "rejected"},
		{"spark.sql.autoBroadcastJoinThreshold", "1.5m", "rejected"},
		{"spark.executor.memory", "4g", "accepted"},
		{"my.own.key", "x", "accepted"},
		{"spark.sql.session.timeZone", "utc", "accepted"},
		{"spark.sql.session.timeZone", "Asia/Tokyo", "refused"},
		{"spark.sql.bucketing.coalesceBucketsInJoin.enabled", "true", "refused"},
	} {
		var refusal *sparkerr.Refusal
		got := "accepted"
		if err := New().Set(c.key, c.value); errors.As(err, &refusal) {
			got = "refused"
		} else if err != nil {
			got = "rejected"
		}
		if got != c.want {
			t.Errorf("%s = %q was %s, want %s", c.key, c.value, got, c.want)
		}
	}
}

func TestByteSizes(t *testing.T) {
	for text, want := range map[string]int64{"-1": -1, "8k": 8192, "10MB": 10 << 20, "100b": 100, "2g": 2 << 30} {
		c := New()
		if err := c.Set(AutoBroadcastJoinThreshold.Key, text); err != nil || AutoBroadcastJoinThreshold.Get(c) != want {
			t.Errorf("%q gave %d, %v; want %d", text, AutoBroadcastJoinThreshold.Get(c), err, want)
		}
	}
}

func TestDefaultsPassTheirOwnChecks(t *testing.T) {
	for key, entry := range entries {
		if entry.defaultText != "" && entry.check(entry.defaultText) != nil {
			t.Errorf("the default of %s is invalid", key)
		}
	}
}

func TestForcedValuesWinAndForcedRulesAdd(t *testing.T) {
	c := New()
	err := errors.Join(c.Force(ShufflePartitions.Key, "3"), c.Set(ShufflePartitions.Key, "8"),
		c.Force(ExcludedRules.Key, "B"), c.Set(ExcludedRules.Key, "A"))
	if got, rules := ShufflePartitions.Get(c.Clone()), ExcludedRules.Get(c); err != nil || got != 3 || rules != "A,B" {
		t.Errorf("got %d partitions and rules %q, %v", got, rules, err)
	}
}
