#!/bin/sh
# Clips are chosen in the window, each with its own notes, length and rate; and the cameras.
. "$WHIRL_SOURCE/tests/review/review_window.sh"
. "$WHIRL_SOURCE/tests/review/clips.sh"
lasts() { has_widget " / $1 .*"; }

# It opens on the first clip that is no pose.
clips shot.gltf Slide camera
review shot.gltf --at 0
eventually has_widget '2 of 3 clips'
eventually lasts 47
widget_box Gate
[ "$width" = 640 ] && [ "$height" = 256 ] || fail "the gate is $width by $height"
# A metre at 8 m, through 0.5 radians on 256 pixels, spans 62.7 of them.
shot slide
box_of slide.png white
near "$box_width" 63 2 || fail "the square is $box_width wide, so the gate is not the camera's view"

# The camera follows the square, which then stays where it is in the picture.
xdotool key End
shot gone
box_of gone.png white
[ "$box_x" -gt 500 ] || fail "the square has not moved"
xdotool key Home ctrl+t End
shot followed
box_of followed.png white
near $((box_x + box_width / 2)) 320 2 || fail "the camera does not follow: $box_x"
eventually lacks_widget Gate
xdotool key 0 Home
click_widget Picture
xdotool type 'On the slide'
xdotool key Return
eventually notes_hold shot.gltf 'notes[0]["clip"] == "Slide"'

click_widget '2 of 3 clips'
eventually has_widget '1 note'
xdotool type OP
eventually lacks_widget T_Pose
xdotool key Return
eventually lasts 23
lacks_widget 'On the timeline: 1' && lacks_widget '.*arker 1' || fail "another clip's note is marked"
# The file's camera is animated.
xdotool key k Home
shot low
xdotool key End
shot high
box_of low.png white
before=$box_y
box_of high.png white
[ "$box_y" -gt $((before + 20)) ] || fail "the file's camera does not rise"
click_widget 'On the slide'
eventually lasts 47
eventually has_widget 'Marker 1'
xdotool key ctrl+Up
eventually has_widget '1 of 3 clips'
click_widget 'Previous clip'
eventually has_widget '3 of 3 clips'
quit

# Each clip has its notes' rate. A note on no clip, or on a lost one, can still be reached.
clips old.gltf Slide
for note in '--fps 60 --add-note Unclipped --at 0.1' '--fps 30 --clip Hop --add-note Hopped --at 0.5' \
    '--fps 10 --clip Slide --add-note Lost --at 1'; do
    # shellcheck disable=SC2086
    "$WHIRL" review old.gltf $note 2>>log
done
clips old.gltf Glide
open_window review old.gltf --size 800x600
eventually printed 'no longer has the clip Slide'
eventually has_widget Glide
click_widget Hopped
eventually lasts 29
eventually at_frame 15
click_widget Unclipped
eventually has_widget 'The file as it plays'
eventually at_frame 6
click_widget Lost
eventually has_widget 'Line: Lost'
xdotool key ctrl+e
eventually test -e old.gltf.notes.html
quit
notes_hold old.gltf '[note["clip"] for note in notes] == [None, "Hop", "Slide"]' || fail "notes were lost"

# With no camera in the file, the flags' view holds though the floor is measured meanwhile.
review old.gltf --clip Hop --at 0 --grid --view 80,0
is_edge_on() { shot side && box_of side.png white && [ $((box_width * 3)) -lt "$box_height" ]; }
eventually is_edge_on
quit

# A world's clips play together until one is chosen, even in an Inline; --viewpoint lasts.
cat >inner.wrl <<'END'
#VRML V2.0 utf8
DEF Body Transform { children Shape { geometry Box {} } }
DEF Long TimeSensor { loop TRUE cycleInterval 3 } DEF Go PositionInterpolator { key [0 1] keyValue [0 0 0, 0 1 0] }
DEF Short TimeSensor { loop TRUE } DEF Grow PositionInterpolator { key [0 1] keyValue [1 1 1, 2 2 2] }
ROUTE Long.fraction_changed TO Go.set_fraction ROUTE Go.value_changed TO Body.translation
ROUTE Short.fraction_changed TO Grow.set_fraction ROUTE Grow.value_changed TO Body.scale
END
echo 'Viewpoint {} DEF Far Viewpoint { position 0 0 40 } Inline { url "inner.wrl" }' | world outer.wrl Outer
review outer.wrl --at 0 --viewpoint Far
eventually has_widget '2 clips'
xdotool key ctrl+Up
eventually lasts 23
xdotool key k End
shot far
box_of far.png white
# Nearly 4 m wide, and 38 m off, at 427 pixels to the unit.
near "$box_width" 44 2 || fail "the box is $box_width wide"
quit

status=0
"$WHIRL" review old.gltf --clip Hopp >log 2>&1 || status=$?
[ $status = 2 ] && printed 'no clip is named Hopp.*Hop' || fail "a mistyped clip was not refused"
