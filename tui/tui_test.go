package tui_test

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"stagecraft/tui"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"stagecraft": func() { os.Exit(tui.Main()) }})
}

// TestCommands plays the scripts in testdata, where "exits N ARGS" runs stagecraft and checks its exit code.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			code := 0
			err := ts.Exec("stagecraft", args[1:]...)
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				code, err = exit.ExitCode(), nil
			}
			if ts.Check(err); strconv.Itoa(code) != args[0] {
				ts.Fatalf("exit code %d, want %s", code, args[0])
			}
		},
	}})
}
