#!/usr/bin/env bash
# Remakes the screens in README.md by pressing keys in the real program. It needs tmux.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
terminal() { tmux -S "$work/socket" "$@"; }
trap 'terminal kill-server 2>/dev/null; rm -rf "$work"' EXIT
go build -o "$work/stagecraft" .

# screen NAME ARGUMENTS KEY... replaces the block that follows "<!-- screen: NAME -->".
screen() {
  local name=$1 arguments=$2 key
  shift 2
  terminal new-session -d -s "$name" -x 80 -y 24 "STAGECRAFT_HOME=$work/$name $work/stagecraft --theme mono $arguments"
  sleep 2
  for key in "$@"; do
    terminal send-keys -t "$name" "$key"
    sleep 0.3
  done
  sleep 1
  terminal capture-pane -p -t "$name" | cat -s >"$work/screen"
  awk -v marker="<!-- screen: $name -->" -v screen="$work/screen" '
    $0 == marker { print; print "```text"; while ((getline line < screen) > 0) print line; print "```"; fences = 2; next }
    fences { if (/^```/) fences--; next }
    { print }' README.md >"$work/README.md"
  cat "$work/README.md" >README.md
}

screen result "exercise csv-count-write" 2 Enter 2 Enter 5 Enter s 1 Enter 2 Enter 5 Enter s r Enter Down Down
screen rules "rules push-down-predicates" r
screen lesson "learn jobs-stages-tasks" Space 8 Enter
