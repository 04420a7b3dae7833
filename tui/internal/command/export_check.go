package command

import (
	"fmt"
	"slices"
	"strings"
)

const checkOpening = `# %s
# Run this in the folder that holds data/, with PySpark installed, once for each setting:
#     python job.py off
#     python job.py on
# Each statement is a job group in the Spark UI, at http://127.0.0.1:4040.
import sys
import time

from pyspark.sql import SparkSession

AQE = "off" not in sys.argv[1:]

spark = (
    SparkSession.builder.master("local[%d]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.sql.session.timeZone", "UTC")
    .config("spark.sql.adaptive.enabled", AQE)
    .getOrCreate()
)
sc = spark.sparkContext
sc.setLogLevel("ERROR")
_groups = []


def _step(line):
    _groups.append(f"line {line}")
    sc.setJobGroup(_groups[-1], _groups[-1])


`

const checkClosing = `

def _report():
    time.sleep(1)  # Spark's status store hears of a job's end a moment later.
    tracker, totals, seen = sc.statusTracker(), [0, 0, 0, 0], set()
    print(f"\nAQE {'on' if AQE else 'off':<6}jobs  stages  skipped  tasks")
    for group in _groups:
        counts = [0, 0, 0, 0]
        for job in sorted(tracker.getJobIdsForGroup(group)):
            counts[0] += 1
            for stage in tracker.getJobInfo(job).stageIds:
                info = tracker.getStageInfo(stage)
                tasks = info.numCompletedTasks if info and stage not in seen else 0
                seen.add(stage)
                counts[1 if tasks else 2] += 1
                counts[3] += tasks
        if counts[0]:
            print("{:<10}{:>4}{:>8}{:>9}{:>7}".format(group, *counts))
        totals = [a + b for a, b in zip(totals, counts)]
    print("{:<10}{:>4}{:>8}{:>9}{:>7}".format("all", *totals), flush=True)
    if sys.stdin.isatty():
        input(f"\nThe Spark UI is at {sc.uiWebUrl}. Press Enter to stop Spark. ")


_report()
`

// wrapForCheck puts each statement of a script, known by its first line, in a job group, and adds a report.
func wrapForCheck(title string, cores int, source string, statements []int) string {
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	for _, line := range slices.Backward(statements) {
		at := line - 1
		for at > 0 && strings.HasPrefix(lines[at-1], "@") {
			at--
		}
		lines = slices.Insert(lines, at, fmt.Sprintf("_step(%d)", line))
	}
	return fmt.Sprintf(checkOpening, title, cores) + strings.Join(lines, "\n") + "\n" + checkClosing
}
