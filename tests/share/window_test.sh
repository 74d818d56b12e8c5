#!/bin/sh
# Two windows share a world: a click in one reaches the other's Script, and one follows the other.
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
start_display
export XDG_CACHE_HOME="$scratch/cache"
bell_and_slider | world shared.wrl Shared

open_window share --size 400x300 --fps 20 --name Host shared.wrl
eventually printed '^whirl://127.0.0.1:'
host=$viewer host_window=$window
xdotool windowmove --sync "$window" 0 0
invitation=$(grep '^whirl://' log)

echo '#VRML V2.0 utf8' >other.wrl
status=0
"$WHIRL" join "$invitation" other.wrl 2>refused || status=$?
[ "$status" -eq 2 ] || fail "a refused window's exit status is $status"
grep -q 'the world is different' refused || fail "the refusal gives no reason"

"$WHIRL" join --size 400x300 --samples 1 --fps 20 --name Guest "$invitation" >guest.log 2>&1 &
guest=$!
viewer="$host $guest"
find_guest() { window=$(xdotool search --onlyvisible --name 'whirl$' | grep -vx "$host_window"); }
eventually printed 'Guest has joined'
eventually find_guest
xdotool windowmove --sync "$window" 400 300 windowfocus --sync "$window"
click 120 150
eventually printed 'rings 1'
! grep -q rings guest.log || fail "the joiner ran a Script"

xdotool key j
click 240 150
xdotool type 'too loose'
xdotool key Return Escape
eventually printed '^Guest pinned note 1 on Knob: too loose'
xdotool key y type 'look here'
xdotool key Return Escape
eventually printed '^Guest: look here'
xdotool keydown ctrl keydown t
eventually has_widget speaking
xdotool keyup t keyup ctrl
eventually lacks_widget speaking

xdotool key 2
xdotool windowfocus --sync "$host_window" key n
eventually last_printed 'Shared at' '20 0 10'
guest_window=$window window=$host_window
click_widget 'Keep notes'
window=$guest_window
eventually grep -qrs 'too loose' shared.wrl.notes

server="$server $guest" viewer=$host
quit
eventually grep -q 'The host has ended the session' guest.log
xdotool windowfocus --sync "$window"
viewer=$guest
quit
