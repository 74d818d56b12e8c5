#!/bin/sh
# An earlier version and a reference video play on the shot's timeline.
. "$WHIRL_SOURCE/tests/review/review_window.sh"
. "$WHIRL_SOURCE/tests/review/clips.sh"

# square_in LEFT COLOUR: finds the square in the pane that begins there, away from the panels.
square_in() {
    grab_window "320x130+$1+125"
    box_of window.png "$2"
    [ "${box_width:-0}" -gt 10 ]
}
are_alike() {
    square_in 0 white && first="$box_x $box_y $box_width" &&
        square_in 320 white && [ "$first" = "$box_x $box_y $box_width" ] && [ "$box_x" != "$before" ]
}

clips new.gltf Slide camera
cp new.gltf old.gltf
review new.gltf --compare old.gltf --at 0.5
before=
eventually has_widget 'Comparison at frame 12'
eventually are_alike
before=$box_x
xdotool key shift+Left
eventually are_alike
# Either pane moves the one camera.
before=$box_x
xdotool keydown shift
drag 400 100 440 100
xdotool keyup shift
eventually are_alike
click_widget 'Close the comparison'
eventually lacks_widget 'Comparison.*'

# This version has no such clip, so it stands still while the shot slides out from under it.
clips old.gltf Glide camera
choose_from_menu Shot 'Compare with…'
xdotool type old.gltf
xdotool key Return
eventually printed 'old.gltf has no clip Slide'
eventually has_widget 'Comparison at frame .*'
click_widget Ghost
xdotool key 0 End
is_blue() {
    grab_window 1x1+320+177
    [ "$(convert window.png -format '%[fx:b > r + 0.2]' info:)" = 1 ]
}
eventually is_blue
quit

# Frame n of this video has the grey n * 255 / 50.
cat >ramp.wrl <<'END'
#VRML V2.0 utf8
Viewpoint {}
Shape { appearance Appearance { material DEF M Material { diffuseColor 0 0 0 } } geometry Box { size 99 99 1 } }
DEF T TimeSensor { loop TRUE cycleInterval 2 }
DEF C ColorInterpolator { key [0 1] keyValue [0 0 0, 1 1 1] }
ROUTE T.fraction_changed TO C.set_fraction
ROUTE C.value_changed TO M.emissiveColor
END
"$WHIRL" render ramp.wrl -o ramp.mp4 --fps 25 --seconds 2 --size 64x48 --samples 1
shows_frame() {
    has_widget "Reference at frame $1" && grab_window "1x1+$widget_x+$widget_y" &&
        near "$(convert window.png -format '%[fx:round(255 * g)]' info:)" $(($1 * 255 / 50)) 2
}
open_window review new.gltf --size 640x480 --fps 25 --at 1 --reference ramp.mp4 --reference-offset 0.2
eventually shows_frame 30
for step in Left:29 Left:28 Right:29 shift+Left:19 Home:5 shift+Right:15 less:14; do
    xdotool key "${step%:*}"
    eventually shows_frame "${step#*:}"
done
xdotool key End
eventually has_widget 'The video is over'

# A dropped video takes its place. This one is as a phone's, to be turned a quarter clockwise.
echo 'Viewpoint {} Transform { translation -50 0 0 children Shape { geometry Box { size 100 99 1 } } }' | world left.wrl Left
"$WHIRL" render left.wrl -o phone.mp4 --fps 25 --seconds 2 --size 64x48 --samples 1 >/dev/null 2>&1
python3 - <<'END'
import struct
film = bytearray(open("phone.mp4", "rb").read())
struct.pack_into(">5i", film, film.rindex(b"tkhd") + 44, 0, 65536, 0, -65536, 0)
open("phone.mp4", "wb").write(film)
END
drop "$PWD/phone.mp4"
widget_box 'Reference at frame 49'
[ "$height" -gt "$width" ] || fail "the video lies on its side"
is_white_above() {
    grab_window "1x100+$((left + width / 2))+$((top + height / 2 - 50))"
    [ "$(convert window.png -format '%[fx:p{0,0}.g > 0.9 && p{0,99}.g < 0.1]' info:)" = 1 ]
}
eventually is_white_above
quit

for flags in '--reference ramp.wrl' '--compare absent.gltf' '--ghost' '--reference-offset 1'; do
    status=0
    # shellcheck disable=SC2086
    "$WHIRL" review new.gltf $flags >log 2>&1 || status=$?
    [ $status = 2 ] && [ -s log ] || fail "$flags was not refused"
done
