package engine_test

import (
	"path/filepath"
	"testing"

	"stagecraft/engine"
)

// BenchmarkScripts runs each core case, and a long range, under both AQE settings.
// Package bench times whole processes, and compares with Spark.
func BenchmarkScripts(b *testing.B) {
	scripts := []engine.Script{{Name: "range", Source: "spark.range(5 * 10**7).count()"}}
	paths, _ := filepath.Glob(casesDir + "/core/*.py")
	for _, path := range paths {
		scripts = append(scripts, engine.Script{Name: filepath.Base(path), Source: readFile(b, path)})
	}
	for _, script := range scripts {
		b.Run(script.Name, func(b *testing.B) {
			for b.Loop() {
				if failure := engine.RunBoth(b.Context(), script, engine.Options{Data: datasets}).Err(); failure != nil {
					b.Fatal(failure.Message)
				}
			}
		})
	}
}
