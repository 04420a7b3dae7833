package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"stagecraft/engine/trace"
)

var errNoEditor = errors.New("no editor is set: set VISUAL or EDITOR, as in EDITOR=nano or EDITOR=\"code --wait\", and start Stagecraft again")

// editorCommand splits $VISUAL or $EDITOR into words. No shell reads them.
func editorCommand() ([]string, error) {
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if setting == "" {
		return nil, errNoEditor
	}
	words := regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`).FindAllString(setting, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"'`)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("VISUAL or EDITOR names %q, which is not a program here; put quotes round a path with spaces", words[0])
	}
	return words, nil
}

// Outside hands a copy of the script to the user's own editor, and takes back what that saves.
func (e *Editor) Outside() tea.Cmd {
	words, err := editorCommand()
	if err != nil {
		return Fail(err)
	}
	dir, err := os.MkdirTemp("", "stagecraft-")
	if err != nil {
		return Fail(err)
	}
	path := filepath.Join(dir, "script.py")
	if e.isSQL() {
		path = filepath.Join(dir, "script.sql")
	}
	if err := os.WriteFile(path, []byte(e.text), 0o600); err != nil {
		return Fail(err)
	}
	program := exec.Command(words[0], append(words[1:], path)...)
	return tea.ExecProcess(program, func(failure error) tea.Msg { return e.takeBack(path, failure)() })
}

// takeBack keeps what was saved even if the editor then failed, since undo can drop it.
func (e *Editor) takeBack(path string, failure error) tea.Cmd {
	read := func(context.Context, func(trace.Progress)) ([]byte, error) { return os.ReadFile(path) }
	return Try("Reading the script", read, func(saved []byte) tea.Cmd {
		changed := string(saved) != e.text
		e.SetText(string(saved))
		_ = os.RemoveAll(filepath.Dir(path)) // The system clears what stays behind.
		switch {
		case failure != nil:
			return Fail(fmt.Errorf("your editor failed: %w", failure))
		case !changed:
			return Say("The script came back unchanged. An editor with a window of its own must wait, as in EDITOR=\"code --wait\".")
		}
		return nil
	})
}
