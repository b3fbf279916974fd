#!/bin/sh
# Drives the demo game through the two files, with printf to ask and grep to read.
# Start the game with `understudy robot`, then run this in the same folder, or name the folder in ROBOT_DIR.
set -eu
cd "${ROBOT_DIR:-.}"

# ask COMMAND ['PARAM: value'...] sends one request and waits for its answer.
ask() {
  rm -f robot_out.txt
  command=$1
  shift
  printf '%s\n' "ID: 1" "CMD: $command" "$@" "===" >robot_in.txt
  tries=0
  until grep -qs '^===' robot_out.txt; do
    tries=$((tries + 1))
    [ "$tries" -le 500 ] || fail "no answer to $command: is the game running in $PWD?"
    sleep 0.02
  done
  grep -q '^STATUS: OK' robot_out.txt || fail "$command: $(grep '^MSG: ' robot_out.txt)"
}

# expect TEXT prints the lines of the last answer that hold the text, and stops if there are none.
expect() {
  grep -F "$1" robot_out.txt || fail "expected '$1' in the answer to $command"
}

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

ask input.mode 'MODE: virtual'

# Type a name and save it with Ctrl+S.
ask mouse.click 'X: 300' 'Y: 120'
expect 'focus: NameEdit'
ask key.type 'TEXT: Player 1'
ask key.tap 'KEY: S' 'MODS: ctrl'
ask ui.element 'NAME: Status'
expect 'caption: Saved Player 1'

# Start a race. A scene takes no input while it fades in, so wait until a hit test finds it.
ask mouse.click 'X: 512' 'Y: 382'
until grep -q '^chain: Race' robot_out.txt; do ask ui.hittest 'X: 512' 'Y: 382'; done

# Hold the throttle until the game's own command reports 60 km/h.
ask key.down 'KEY: Up'
ask car.wait 'SPEED: 60'
expect 'speed: '
ask screenshot 'FILE: race.png'
expect 'file: race.png'

ask input.mode 'MODE: physical'
expect 'keys: none'
