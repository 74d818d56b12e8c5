#!/bin/sh
# A model opens framed, shaded and on grey; a world that runs opens as the standard has it.
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
start_display
ball='DEF Ball Transform { translation 3 2 0 children Shape { geometry Sphere { } } }'
printf '#VRML V2.0 utf8\n%s\n' "$ball" >a.wrl
printf '#VRML V2.0 utf8\n%s DEF T TimeSensor { } ROUTE T.isActive TO T.loop\n' "$ball" >b.wrl

# shade NAME X Y: the red of a pixel in that world's screenshot.
shade() {
    convert "$1-1.png" -format "%[fx:round(255 * p{$2,$3}.r)]" info:
}
shoot() {
    eventually title_is "$1.wrl - whirl"
    xdotool key F12
    eventually has_widget "Saved $1-1.png"
}

view a.wrl b.wrl
shoot a
[ "$(shade a 2 2)" -eq 77 ] || fail 'the model is not on grey'
[ "$(shade a 160 110)" -gt $(($(shade a 240 190) + 30)) ] && [ "$(shade a 240 190)" -gt 85 ] ||
    fail 'the model is not in the middle, lit from above left'
xdotool key bracketright
shoot b
[ "$(shade b 200 150)" -eq 0 ] && [ "$(shade b 308 78)" -eq 255 ] ||
    fail 'the world that runs is not unlit, on black, from 0 0 10'
quit
