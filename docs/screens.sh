#!/usr/bin/env bash
# Remakes the screens in README.md by pressing keys in the real program. It needs tmux.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$work/socket" "$@"; }
trap 'terminal kill-server 2>/dev/null; rm -rf "$work"' EXIT
go build -o "$work/stagecraft" .

# screen NAME ROWS ARGUMENTS PHRASE KEY... replaces the block that follows "<!-- screen: NAME -->".
# It fails if the screen lacks PHRASE, which means that the keys no longer lead there.
screen() {
  local name=$1 rows=$2 arguments=$3 phrase=$4 key
  shift 4
  terminal new-session -d -s "$name" -x 96 -y "$rows" "STAGECRAFT_HOME=$work/$name $work/stagecraft --theme mono $arguments"
  sleep 2
  for key in "$@"; do
    terminal send-keys -t "$name" "$key"
    sleep 0.2
  done
  sleep 1
  terminal capture-pane -p -t "$name" | cat -s >"$work/screen"
  if ! grep -qF "$phrase" "$work/screen"; then
    echo "The $name screen lacks \"$phrase\":" | cat - "$work/screen" >&2
    exit 1
  fi
  awk -v marker="<!-- screen: $name -->" -v screen="$work/screen" '
    $0 == marker { print; print "```text"; while ((getline line < screen) > 0) print line; print "```"; fences = 2; next }
    fences { if (/^```/) fences--; next }
    { print }' README.md >"$work/README.md"
  cat "$work/README.md" >README.md
}

screen result 25 "exercise csv-count-write" "Why 2 jobs with AQE on?" 2 Enter 2 Enter 5 s 1 Enter 2 Enter 5 s 1 Enter 1 Enter 4 s
screen lesson 25 "learn jobs-stages-tasks" "It takes 204 tasks" 1 Enter 2 Enter 8 Enter Down Down Down Down
screen rules 21 "rules push-down-predicates" "Filter (country = AE)" r
