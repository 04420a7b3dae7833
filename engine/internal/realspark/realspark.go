package realspark

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stagecraft/engine/internal/eventlog"
	"stagecraft/engine/trace"
)

const (
	masterKey = "spark.master"
	hostKey   = "spark.driver.host"
)

// A Script is what one run executes.
type Script struct {
	// Python has the lines of the whole script, blank where they are SQL.
	Python string      `json:"python"`
	SQL    []Statement `json:"sql"`
}

// A Statement is one SQL statement of a script.
type Statement struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// A Run is a script with its surroundings, which mean what they do in engine.Options.
type Run struct {
	Script
	AQE           bool
	Settings      map[string]string
	Data          fs.FS
	Dir           string
	DiscardWrites bool
}

type request struct {
	Script
	Settings map[string]string `json:"settings"`
	Property string            `json:"property"`
	Answer   string            `json:"answer"`
}

// A Spark is an installed Spark. It runs one script at a time.
type Spark struct {
	submit, master string
	// home is a temporary folder for the driver, the event logs and the script's working folder.
	home    string
	process *process
	runs    int
}

// Open finds the installed Spark. With an empty master, scripts run on local[4] unless they name another local[N].
func Open(master string) (*Spark, error) {
	submit, err := Find()
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "stagecraft-spark-")
	return &Spark{submit: submit, master: master, home: home}, err
}

// Close stops Spark, and removes its temporary files.
func (s *Spark) Close() error {
	s.stop()
	return os.RemoveAll(s.home)
}

func (s *Spark) stop() {
	if s.process != nil {
		s.process.close()
		s.process = nil
	}
}

// Run runs a script. The script's own failure is in the trace; an error means that Spark could not run it.
func (s *Spark) Run(ctx context.Context, run Run) (*trace.Trace, error) {
	s.runs++
	logs := filepath.Join(s.home, fmt.Sprint("events-", s.runs))
	if err := os.Mkdir(logs, 0o700); err != nil {
		return nil, err
	}
	work, err := prepareFolder(filepath.Join(s.home, "work"), run)
	if err != nil {
		return nil, err
	}
	r := request{Script: run.Script, Settings: s.settings(run, logs), Property: eventlog.StepProperty, Answer: filepath.Join(s.home, "answer.json")}
	// A JVM cannot change its working folder.
	if s.process != nil && s.process.cmd.Dir != work.dir {
		s.stop()
	}
	if s.process == nil {
		process, err := start(s.submit, s.home, work.dir, r.Settings)
		if err != nil {
			return nil, err
		}
		s.process = process
	}
	if err = s.process.ask(ctx, r); err != nil {
		s.stop()
	}
	if err := errors.Join(err, work.keepOutput()); err != nil {
		return nil, err
	}
	return readResult(ctx, r.Answer, logs, run.AQE)
}

var localMaster = regexp.MustCompile(`(?i)(?:master\(|spark\.master["'],|SparkContext\()\s*["'](local(?:\[\d+\])?)["']`)

func (s *Spark) settings(run Run, logs string) map[string]string {
	master := s.master
	if named := localMaster.FindStringSubmatch(run.Python); master == "" && named != nil {
		master = named[1]
	} else if master == "" {
		master = "local[4]"
	}
	settings := map[string]string{
		masterKey:                           master,
		"spark.sql.adaptive.enabled":        strconv.FormatBool(run.AQE),
		"spark.sql.session.timeZone":        "UTC",
		"spark.sql.maxMetadataStringLength": "10000",
		"spark.ui.enabled":                  "false",
		"spark.ui.showConsoleProgress":      "false",
		"spark.eventLog.enabled":            "true",
		"spark.eventLog.dir":                (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(logs), "/")}).String(),
	}
	// Only the user's own cluster needs to reach the driver.
	if strings.HasPrefix(master, "local") {
		settings[hostKey], settings["spark.driver.bindAddress"] = "127.0.0.1", "127.0.0.1"
		settings["spark.local.dir"] = s.home
	}
	maps.Copy(settings, run.Settings)
	return settings
}

// readResult joins what the driver saw, by statement, with the jobs in the event log.
func readResult(ctx context.Context, answer, logs string, aqe bool) (*trace.Trace, error) {
	t := &trace.Trace{AQE: aqe}
	text, err := os.ReadFile(answer)
	if err == nil {
		err = json.Unmarshal(text, t)
	}
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(logs)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	if len(entries) != 1 {
		return nil, fmt.Errorf("the script used %d SparkContexts, and only one can be followed", len(entries))
	}
	logged, err := eventlog.Read(ctx, filepath.Join(logs, entries[0].Name()))
	if err != nil {
		return nil, fmt.Errorf("cannot read Spark's event log: %w", err)
	}
	t.Queries = logged.Queries
	for _, withJobs := range logged.Steps {
		// A job from one of the script's own threads has no line; it goes to the first step.
		i := max(slices.IndexFunc(t.Steps, func(step *trace.Step) bool { return step.Line == withJobs.Line }), 0)
		t.Steps[i].Jobs = append(t.Steps[i].Jobs, withJobs.Jobs...)
	}
	return t, nil
}
