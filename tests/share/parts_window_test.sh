#!/bin/sh
# A joiner's window moves a part, exports it and removes a note, and what it types in the chat reaches no Script.
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
start_display
export XDG_CACHE_HOME="$scratch/cache"
cat >w.x3dv <<'END'
#X3D V3.3 utf8
PROFILE Full
Viewpoint {} DEF Keys KeySensor { enabled FALSE }
DEF Lid Transform { translation 2 0 0 children Shape { geometry Box { size 2 2 0.01 } } }
DEF S Script { inputOnly SFString key url "javascript: function key(k) { print('key ' + k); }" }
ROUTE Keys.keyPress TO S.key
END
cat >host.scenario <<'END'
await-part Lid 2 2 0 within 0.05
say lifted
await-part Lid 2 0 0
say returned
await-chat "removed note 1"
set Keys.enabled TRUE
say listening
await Keys.keyRelease "z"
END
"$WHIRL" share w.x3dv --name Host --allow-moving --scenario host.scenario >host.log 2>&1 &
host=$!
server="$server $host"
eventually grep -qs '^whirl://' host.log
open_window join --size 640x480 --fps 20 --name Guest "$(grep '^whirl://' host.log)"

eventually has_widget 'Move parts'
eventually title_is 'w.x3dv - whirl'
xdotool key j
click 390 280
xdotool type 'wrong'
xdotool key Return Escape
eventually printed 'pinned note 1'
eventually has_widget 'Close note'
note_y=$widget_y
click_widget 'Move parts'
drag 436 240 436 124
eventually printed 'Host: lifted'
# export_as FORMAT
export_as() {
    choose_from_menu File 'Export…'
    click_widget "$1"
    click_widget Next
    click_widget Save
}
export_as OBJ
eventually grep -qs '^v 3 [23]' w.obj
eventually has_widget '.*[Ee]xported.*'
lacks_widget '.*original.*' || fail 'an export that keeps the moves warns of them'
lacks_widget Close || click_widget Close
export_as glTF
eventually has_widget '.*parts that were moved.*'
click_widget Close
eventually lacks_widget Close
xdotool mousemove --window "$window" 450 110 click --repeat 2 --delay 30 1
eventually printed 'Host: returned'

# The note follows its part, which may be back at the host before it is drawn so here.
note_is_back() {
    has_widget 'Close note' && [ "$widget_y" -eq "$note_y" ]
}
eventually note_is_back
click_widget 'Close note'
eventually printed 'Host: listening'

click_widget 'Message (Y)'
xdotool type 'private'
xdotool key Return Escape
eventually printed 'Guest: private'
point 600 400
xdotool key z
wait "$host" || fail "the host has failed: $(cat host.log)"
grep -q 'key z' host.log || fail 'the key did not arrive'
! grep -q 'key [a-y]' host.log || fail 'the chat reached a Script'
quit
