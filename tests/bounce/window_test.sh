#!/bin/sh
# The end of a throw is dragged in the window, and what is saved ends under the pointer.
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
start_display

# Seen from 10 m with this field of view, a metre in the plane is 60 pixels.
cat >room.wrl <<'END'
#VRML V2.0 utf8
Viewpoint { position 2 1 10 fieldOfView 0.761013 }
Transform { translation 0 -0.5 0 children Shape { geometry Box { size 20 1 4 } } }
DEF Ball Transform { translation 0 2 0 children Shape { geometry Sphere { radius 0.25 } } }
END
set -- bounce room.wrl --body Ball --planar --velocity 1,0 --friction 0 --restitution 0.5 --seconds 2

for wrong in '--edit' '--edit -o out.wrl --family 2' '--edit -o out.wrl --json'; do
    # shellcheck disable=SC2086
    ! "$WHIRL" "$@" $wrong >log 2>&1 || fail "$wrong was accepted"
    printed 'whirl: --edit ' || fail "$wrong was not explained"
done

open_window "$@" --edit -o out.wrl --size 640x480
eventually title_is 'room.wrl - whirl'

# ends_at X: the saved ball comes to the ground there.
ends_at() {
    printf 'world out.wrl\nfps 5\nwait 2.4\nexpect Ball.translation %s 0.25 0 within 0.01\n' "$1" >end.scenario
    "$WHIRL" test end.scenario >result 2>&1
}

# On a slow machine the path may still be on its way, so this is tried until it holds.
saves() {
    xdotool key ctrl+s
    ends_at "$1"
}

# With no friction it slides on to x = 2, in the middle of the window.
end_is_in_the_middle() {
    has_widget 'End handle' && [ "$widget_x" -eq 320 ]
}
drag_end() {
    eventually end_is_in_the_middle
    point_at_widget 'End handle'
    drag_from_pointer "$1" 0
}

drag_end -30
eventually saves 1.5

xdotool key ctrl+z
eventually saves 2

# Closing asks first, and Enter saves.
drag_end 30
xdotool key ctrl+q
eventually has_widget 'Save before closing?'
ends_at 2 || fail "it was saved unasked"
xdotool key Return
eventually has_ended
wait "$viewer" || fail "the editor failed"
viewer=''
ends_at 2.5 || fail "closing did not save"

# The result opens where it was left, with its goal, and unchanged.
open_window bounce out.wrl --edit -o out.wrl --size 640x480
end_is_at() {
    has_widget 'End handle' && [ "$widget_x" -eq "$1" ]
}
eventually end_is_at 350
eventually has_widget 'End place'

# saved PATTERN: the settings that are saved have such a line.
saved() {
    xdotool key ctrl+s
    grep -q -e "\"$1\"" out.wrl
}

# A slider is one change, and the goal holds under it.
point_at_widget 'Restitution slider'
drag_from_pointer -14 0
eventually saved '--restitution=0\.[34][0-9]*'
eventually saves 2.5
xdotool key ctrl+z
eventually saved '--restitution=0\.5'
click_widget 'Gravity slider'
eventually saved '--gravity=0,-1[23]\.[0-9]*,0'
click_widget 'Friction slider'
eventually saved '--friction=0\.7[0-9]*'
xdotool key ctrl+z ctrl+z
eventually saved '--gravity=0,-9\.81,0'

# The arrow is 9 pixels long for each metre a second.
point_at_widget 'Velocity handle'
drag_from_pointer 9 0
eventually saved '--velocity=\(2\|2\.0[0-9]*\|1\.9[0-9]*\),[^,]*,0'
eventually saves 2.5
[ "$(grep -c 'DEF Bounce' out.wrl)" = 6 ] || fail "the nodes of the results piled up"
kill "$viewer"
wait "$viewer" || true

# A square can get there in several ways.
sed 's/Sphere { radius 0.25 }/Box { size 0.5 0.5 0.5 }/' room.wrl >square.wrl
open_window bounce square.wrl --body Ball --planar --velocity 1,0 --spin 3 --restitution 0.3 \
    --seconds 1.8 --land 1,0.25 --edit -o out.wrl --size 640x480
eventually saves 1
first=$(grep '"nudge' out.wrl)
click_widget 'Solution 2'
saves_another() {
    saves 1 && [ "$(grep '"nudge' out.wrl)" != "$first" ]
}
eventually saves_another
