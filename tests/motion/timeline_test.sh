#!/bin/sh
# timeline_test.sh - in the real window, two captures are cut and joined, a hand is dragged, and the
# saved statements make the file that the window exported.
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
export XDG_DATA_HOME="$scratch/data" TMPDIR="$scratch"
cases=$WHIRL_SOURCE/tests/motion/cases
"$WHIRL" motion add "$cases/stroll.bvh" --name stroll >log 2>&1 || fail 'stroll was not added'
"$WHIRL" motion add "$cases/march.bvh" --name march >log 2>&1 || fail 'march was not added'

start_display
open_window motion browse stroll --size 800x600 -o cut.motion
shows() { xdotool getwindowname "$window" | grep -q -e "$1"; }
lasts() { eventually has_widget "[0-9.]* / $1 s"; }
click_widget Motions
eventually lacks_widget 'scene.*'
click_widget Use
lasts 1.00
click_widget 'Field: .*'
xdotool key End
xdotool key --repeat 6 BackSpace
xdotool type march
eventually has_widget 'Field: march'
click_widget Add
lasts 2.00

# The strip has 321 pixels a second.
point_at_widget 'End of piece 2'
drag_from_pointer -160 0
lasts 1.50
click_widget Mirror
eventually has_widget '0.00-0.50 s · mirrored'
click_widget Remove
lasts 1.00
click_widget Undo
lasts 1.50
click_widget Earlier
click_widget 'In place'
click_widget Playhead
eventually has_widget '0.74 / 1.50 s'
click_widget Split
eventually has_widget 'Piece 3'
xdotool key ctrl+z
eventually lacks_widget 'Piece 3'
eventually shows result-10

# The hand follows while the button is down, and is in the same place once the statement has run.
hand_is_at() {
    has_widget 'Right hand' && [ $(((widget_x - $1) * (widget_x - $1) + (widget_y - $2) * (widget_y - $2))) -le 8 ]
}
point_at_widget 'Right hand'
x=$((widget_x - 8)) y=$((widget_y - 30))
xdotool mousedown 1
point "$x" "$y"
eventually hand_is_at "$x" "$y"
shot() { import -window "$window" -crop 200x300+300+50 +repage "$1.png"; }
sleep 0.5 # for the picture to follow the map
shot dragged
xdotool mouseup 1
eventually shows result-11
eventually has_widget 'Clear drags'
eventually hand_is_at "$x" "$y"

# So is the whole body, though its world is new and paused. Only the handle's ring has changed.
looks_as_dragged() {
    shot after
    [ "$(compare -metric AE -fuzz 10% dragged.png after.png null: 2>&1)" -lt 200 ]
}
eventually looks_as_dragged

for format in GLB BVH; do
    click_widget "Export $format"
    eventually has_widget 'Export the result'
    xdotool key Return
    eventually lacks_widget 'Export the result'
done
xdotool key ctrl+s
eventually has_widget 'Field: cut.motion'
xdotool key Return
eventually test -s cut.motion
quit

for statement in 'GET march WHERE .* WHEN 0-0.5;' 'MIRROR march;' 'JOIN march WITH piece_2 BLEND 0.4;' \
    'IN PLACE march;' 'RETARGET march r_wrist BY (.*) WHEN 0.64-0.84;'; do
    grep -qx "$statement" cut.motion || fail "no $statement in $(cat cut.motion)"
done
mkdir again
for format in glb bvh; do
    "$WHIRL" motion run cut.motion -o "again/cut.$format" >log 2>&1 || fail 'the statements do not run'
    cmp "cut.$format" "again/cut.$format" || fail "the window's $format is not the statements'"
done
