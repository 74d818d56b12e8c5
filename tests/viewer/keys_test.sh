#!/bin/sh
# A world with a key sensor gets the keys, and the user can take them back.
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
start_display
cat >typing.x3dv <<'END'
#X3D V3.3 utf8
PROFILE Immersive
Viewpoint { }
DEF Field TouchSensor { } Shape { geometry Box { } }
DEF Keys StringSensor { }
DEF Where ProximitySensor { size 99 99 99 }
DEF Form Script {
  inputOnly SFString typed inputOnly SFString entered inputOnly SFTime clicked inputOnly SFVec3f at
  outputOnly SFBool listens
  url "ecmascript: function typed(text) { print('typed [' + text + ']'); }
    function entered() { listens = false; } function clicked() { listens = true; }
    function at(p) { print('at ' + p); }" }
ROUTE Keys.enteredText TO Form.typed ROUTE Keys.finalText TO Form.entered
ROUTE Field.touchTime TO Form.clicked ROUTE Form.listens TO Keys.enabled
ROUTE Where.position_changed TO Form.at
END
notice='The world has the keys; Esc takes them back'
running='typing.x3dv - whirl' paused='typing.x3dv - paused - whirl'
pause_works() {
    xdotool key space
    eventually title_is "$paused"
    xdotool key space
    eventually title_is "$running"
}

view typing.x3dv
eventually has_widget "$notice"
xdotool type 'hi max f0?1.z'
xdotool key BackSpace
xdotool type '!'
eventually printed 'typed \[hi max f0?1\.!\]'
title_is "$running" || fail 'typing has paused the world'
lacks_widget Inspector || fail 'typing has opened a panel'
[ "$(grep -c 'at 0 0 10' log)" = "$(grep -c 'at ' log)" ] || fail 'typing has moved the camera'

xdotool key Escape
eventually lacks_widget "$notice"
pause_works
xdotool key r z
eventually printed 'typed \[hi max f0?1\.!rz\]'
eventually has_widget 'Close Section'
xdotool key r z k
eventually has_widget "$notice"
xdotool key Escape Return
eventually lacks_widget "$notice"

# The keys come and go with the sensor.
click 200 150
eventually has_widget "$notice"
xdotool type 'o k'
eventually printed 'typed \[o k\]'
xdotool key Return
eventually lacks_widget "$notice"
pause_works

# Another world does not inherit them, and Ctrl still reaches the viewer.
click 200 150
eventually has_widget "$notice"
world plain.wrl Plain </dev/null
xdotool key ctrl+o type plain.wrl
xdotool key Return
eventually title_is 'Plain - plain.wrl - whirl'
xdotool key space
eventually title_is 'Plain - plain.wrl - paused - whirl'
quit

# A recording's P is both the world's and a picture check.
view typing.x3dv --record typing.scenario
eventually has_widget "$notice"
xdotool key p
eventually printed 'typed \[p\]'
quit
grep -q '\.png' typing.scenario || fail 'P has added no picture check'

# Every key that release 1.0.0 passed to a sensor still arrives.
cat >hearing.x3dv <<'END'
#X3D V3.3 utf8
PROFILE Immersive
DEF Keys KeySensor { }
DEF Ear Script { inputOnly SFString pressed inputOnly SFInt32 acted
  url "ecmascript: var count = 0; function pressed(key) { print('heard ' + ++count + ';'); }
    function acted(key) { pressed(key); }" }
ROUTE Keys.keyPress TO Ear.pressed ROUTE Keys.actionKeyPress TO Ear.acted
END
heard=0
arrives() {
    xdotool key "$1"
    heard=$((heard + 1))
    eventually printed "heard $heard;"
}
view hearing.x3dv
eventually has_widget "$notice"
for key in ctrl+e ctrl+f ctrl+l ctrl+p ctrl+h alt+h F10 0; do
    arrives $key
done
xdotool key Escape
eventually lacks_widget "$notice"
arrives 0
# Now they are the viewer's too.
for pair in 'ctrl+e Cancel' 'ctrl+l Cancel' 'ctrl+p Cancel' 'F10 Open.menu'; do
    arrives "${pair% *}"
    eventually has_widget "${pair#* }"
    xdotool key Escape
    eventually lacks_widget "${pair#* }"
done
xdotool key k
eventually has_widget "$notice"
arrives alt+Left
arrives alt+Right
xdotool key Escape
arrives ctrl+f
quit

# A French keyboard has Z at the place of W, which is key 25.
echo 'Viewpoint {} NavigationInfo { type "FLY" speed 9 }' | world far.wrl Far
setxkbmap fr
view far.wrl
eventually title_is 'Far - far.wrl - whirl'
xdotool keydown 25
eventually last_printed 'Far at' '0 0 -'
xdotool keyup 25
lacks_widget 'Close Section' || fail 'a key that moves has cut the model'
quit
