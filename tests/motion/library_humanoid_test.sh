#!/bin/sh
# library_humanoid_test.sh - the library's speeds, likenesses and names for captures.
. "$WHIRL_SOURCE/tests/support/shell.sh"
export XDG_DATA_HOME="$scratch/data"
cases=$WHIRL_SOURCE/tests/motion/cases

# stroll FILE ACTION: stroll.bvh, with an awk action on each frame; $1 to $3 are the hips' place.
stroll() { awk "frames { $2 } /^Frame Time/ { frames = 1 } { print }" "$cases/stroll.bvh" >"$1"; }
# near NUMBER WANTED TOLERANCE
near() { awk "BEGIN { exit !(($1 - $2) ^ 2 <= $3 ^ 2) }" || fail "$1 is not near $2"; }
fact() { sed -n "s/^ *\"$1\": \([^,]*\),*$/\1/p" out | head -n 1; }

whirl 0 motion add "$cases/stroll_cm.bvh" --type walk
whirl 0 motion show stroll_cm --json
near "$(fact speed)" 1.4 0.001
near "$(fact leg)" 0.9 0.001

# A model of half the size, with joints that are only numbered, must step twice as often.
awk '$1 == "OFFSET" { $2 /= 2; $3 /= 2; $4 /= 2 } $1 == "JOINT" { $2 = "j" NR } { print }' \
    "$cases/stroll.bvh" >child.bvh
whirl 0 motion add child.bvh --type boy
whirl 0 motion show child --json
[ "$(fact type)" = null ] || fail 'the motion of a humanoid was called a boy'
whirl 0 motion remove child
whirl 0 motion make --model type=boy --type walk --speed 1.4 -o child.wrl
has out 'SPEED walk 2;'
whirl 0 motion make --type walk --speed 0.7 -o own.wrl
has out 'SPEED walk 0.5;'
lacks err 'in place'
whirl 0 motion tag stroll_cm --speed 2.8
whirl 0 motion make --type walk --speed 0.7 -o own.wrl
has out 'SPEED walk 0.25;'

# The same steps, going other ways.
stroll turned.bvh '$1 = $3; $3 = 0; $5 = 90'
stroll aside.bvh '$1 = $3; $3 = 0'
stroll back.bvh '$3 = -$3'
whirl 0 motion add aside.bvh back.bvh
whirl 0 motion find --like turned.bvh --json
near "$(fact score)" 1 0.001
has out stroll_cm
lacks out aside
lacks out back

# On a treadmill: stiff legs whose lower foot goes back at an even 1.2 m/s.
awk '$1 == "JOINT" || $1 == "ROOT" { joint = $2 }
     $1 == "CHANNELS" { columns += $2; about_x[joint] = columns }
     /^Frames/ { exit } { print }
     END {
         print "Frames: 41\nFrame Time: 0.025"
         for (frame = 0; frame <= 40; frame++) {
             split("", row)
             row[2] = 0.95
             for (side = 0; side < 2; side++) {
                 step = (frame + 20 * side) % 40
                 behind = step < 20 ? step / 20 - 0.5 : 1.5 - step / 20
                 name = side ? "Left" : "Right"
                 row[about_x[name "UpLeg"]] = behind * 0.6 / 0.9 * 57.29578
                 row[about_x[name "Leg"]] = step < 20 ? 0 : 70 * sin((step - 20) / 20 * 3.14159)
             }
             for (i = 1; i <= columns; i++)
                 printf "%f%s", row[i], i < columns ? " " : "\n"
         }
     }' "$cases/stroll.bvh" >treadmill.bvh
whirl 0 motion add treadmill.bvh
whirl 0 motion show treadmill --json
near "$(fact speed)" 1.2 0.05
whirl 0 motion make --name treadmill --speed 2 -o treadmill.wrl
has err 'stays in place'

# Exporters' placeholders give way to the file's name, and still find the motion.
number=0
for name in mixamo.com 'Take 001' 'Armature|mixamo.com|Layer0' Animation 'Armature|Wave'; do
    number=$((number + 1))
    sed "s/\"animations\": *\[ *{/&\"name\": \"$name\", /" >"salute$number.gltf" <<'END'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Arm"}],
 "buffers": [{"byteLength": 32,
   "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAA="}],
 "bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 24}],
 "accessors": [
   {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
   {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"}],
 "animations": [{"samplers": [{"input": 0, "output": 1}],
   "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}
END
done
whirl 0 motion add salute?.gltf --db names.db
whirl 0 motion list --kind motion --db names.db
for name in salute1 salute2 salute3 salute4 Wave; do has out $name; done
lacks out salute5
whirl 0 motion show mixamo.com --db names.db
has out salute1.gltf
lines old.motion 'OPEN "own.wrl"; GET mixamo.com AS one; GET two WHERE name = "Take 001";'
whirl 0 motion run old.motion -o old.wrl --db names.db
whirl 0 motion export salute1 -o salute.wrl --db names.db
has salute.wrl 'DEF mixamo'
