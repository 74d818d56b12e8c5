#!/bin/sh
# With no window, each note is drawn on its own clip and at its own rate, with its drawing.
. "$WHIRL_SOURCE/tests/support/shell.sh"
. "$WHIRL_SOURCE/tests/review/clips.sh"

clips shot.gltf Slide camera
whirl 0 review shot.gltf --clip Hop --fps 10 --add-note Hop --at 0.5
whirl 0 review shot.gltf --clip Slide --fps 24 --add-note Slide --at 1 --until 1.5
whirl 2 review shot.gltf --clip Slid --add-note Typo --at 0
has err 'no clip is named Slid'
# As a page would save it: a drawing, and no picture.
python3 - "$(grep -l '"Slide"' shot.gltf.notes/*.json)" <<'END'
import json, sys
note = json.load(open(sys.argv[1]))
note["drawing"] = [{"color": "#ff0000", "width": 0.008, "points": [-0.2, 0.1, 0, 0.1]}]
json.dump(note, open(sys.argv[1], "w"))
END
whirl 0 review shot.gltf --export page.html --size 400x200 --samples 1
has page.html 'Frames 24–36'
pictures_of page.html
# The gate fills the width. A unit at 1 m spans 200 / (2.5 tan 0.25) = 313 pixels, and at the square 39.
box_of picture-0.png white
near $((box_x + box_width / 2)) 200 1 && near $((box_y + box_height / 2)) 120 1 || fail "Hop is at $box_x $box_y"
box_of picture-1.png white
near $((box_x + box_width / 2)) 278 1 && near $((box_y + box_height / 2)) 100 1 || fail "Slide is at $box_x $box_y"
box_of picture-1.png red
near "$box_x" 136 1 && near "$box_y" 68 1 && near "$box_width" 65 2 || fail "the stroke is at $box_x $box_y"

# A clip that has gone is a warning.
clips shot.gltf Glide camera
whirl 0 review shot.gltf --export page.html --size 40x20
has err 'no longer has the clip Slide'
has page.html 'is no longer in the file'
whirl 0 review shot.gltf --add-note Later --at 2
has err 'no longer has the clip Slide'
notes_hold shot.gltf '[note["clip"] for note in notes] == ["Hop", "Slide", None]' || fail "notes were lost"

# A kept picture gets the strokes of all copies, and a margin for those that lie outside it.
mkdir mine theirs
world mine/a.wrl 'Shape { geometry Sphere {} }'
mkdir mine/a.wrl.notes
convert -size 200x100 xc:white mine/a.wrl.notes/n.png
lines mine/a.wrl.notes/n.json '{"version": 1, "time": 0, "fps": 24, "picture": "n.png", "drawing": [],' \
    '"camera": {"position": [0, 0, 9], "quaternion": [0, 0, 0, 1], "field_of_view": 1.5707963}}'
cp -r mine/. theirs
draw() { sed -i 's/"drawing": \[/&{"color": "'"$2"'", "width": 0.08, "points": ['"$3"']}/' "$1/a.wrl.notes/n.json"; }
draw mine '#ff0000' '-1, 0.5, 0, 0.5'
draw theirs '#0000ff' '1, 0, 1, -1.5'
whirl 0 review mine/a.wrl --import theirs/a.wrl.notes --export page.html
lacks err 'both copies'
pictures_of page.html
# A unit spans 50 pixels.
box_of picture-0.png white
left=$box_x top=$box_y
[ "$box_width $box_height" = '200 100' ] || fail "the picture is $box_width by $box_height"
box_of picture-0.png red
near $((box_x - left)) 48 1 && near $((box_y - top)) 23 1 && near "$box_width" 54 2 || fail "red is at $box_x $box_y"
box_of picture-0.png blue
near $((box_x - left)) 148 1 && near $((box_y - top)) 48 1 && near "$box_height" 79 2 || fail "blue is at $box_x $box_y"
rm mine/a.wrl.notes/n.png
whirl 0 review mine/a.wrl --export page.html --size 40x20
has err 'note 1 is drawn from the file as it is now'

# The camera's aspect ratio is kept for review alone, so VRML97 loses it without a word.
whirl 0 convert shot.gltf shot.wrl
lacks err Viewpoint
whirl 0 convert shot.gltf shot.x3d
has shot.x3d aspectRatio
whirl 0 convert shot.x3d shot.wrl
has err 'Viewpoint has no metadata'
