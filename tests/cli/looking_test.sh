#!/bin/sh
# The view flags of render and run, and info's parts and clips.
. "$WHIRL_SOURCE/tests/support/shell.sh"
arm=$WHIRL_SOURCE/examples/arm/arm.wrl

# json EXPRESSION: it is true of `j`, the JSON in `out`.
json() {
    python3 -c "import json, math, sys
j = json.load(open('out'))
parts = {part['name']: part for part in j.get('parts', [])}
sys.exit(not ($1))" || fail "false: $1"
}

whirl 0 info "$arm" --json
json "j['clips'] == [{'name': 'Wave', 'seconds': 2}] and 'parts' not in j"
whirl 0 info "$arm"
lacks out clips
whirl 0 info "$arm" --parts
has out '  Swing/Shoulder/Elbow/Hand'
has out '12 triangles, area 0.22, volume 0.006'
whirl 0 info "$arm" --parts --json
json "list(parts) == 'Stand Button Swing Shoulder Elbow Hand'.split()"
json "parts['Elbow']['triangles'] == 24 and math.isclose(parts['Elbow']['bounds']['max'][1], 1.95, rel_tol=1e-6)"

# ADMesh finds the same volume in the same triangles.
world twist.wrl 'DEF Twist Transform { scale -1 2 3 children Shape { geometry Extrusion {' \
    'crossSection [ 1 1, 1 -1, -1 -1, 0 0, 1 1 ] spine [ 0 0 0, 0 1 0, 0.5 2 0 ] scale [ 1 1, 0.5 1, 1 0.3 ] } } }'
whirl 0 convert twist.wrl twist.stl
volume=$(admesh twist.stl | sed -n 's/.*Volume *: *//p')
whirl 0 info twist.wrl --parts --json
json "math.isclose(parts['Twist']['volume'], $volume, rel_tol=1e-5)"
world cup.wrl 'DEF Cup Shape { geometry Cylinder { top FALSE } }' 'DEF Empty Group { }'
whirl 0 info cup.wrl --parts --json
json "parts['Cup']['volume'] is None and parts['Empty']['bounds'] is None"

# middle COLOUR FLAG...: a red block at +Z, green at +X and blue at +Y, about a white one.
block() {
    echo "DEF $1 Transform { translation $2 children Shape { geometry Box { } appearance Appearance {
        material Material { diffuseColor 0 0 0 emissiveColor $3 } } } }"
}
world inner.wrl "$(block Red '0 0 3' '1 0 0')" "$(block Green '3 0 0' '0 1 0')" "$(block Blue '0 3 0' '0 0 1')"
world blocks.wrl 'Inline { url "inner.wrl" }' "$(block White '0 0 0' '1 1 1')"
colours() {
    wanted_colours=$1
    shift
    whirl 0 render blocks.wrl -o b.png --size 48x48 --samples 1 --background transparent "$@"
    convert b.png -channel RGB -threshold 25% -unique-colors txt:- |
        sed -n 's/.*#\(......\)FF .*/\1/p' | grep -v 000000 | sort | xargs >out
    is out "$wanted_colours"
}
colours '0000FF 00FF00 FF0000' --view front --ortho
colours '0000FF 00FF00 FFFFFF' --view back --ortho
colours '00FF00 FF0000 FFFFFF' --view front --ortho --up z
colours '0000FF 00FF00 FFFFFF' --view front --ortho --hide Red
colours '00FF00 FF0000' --view iso --only Red --only Green
colours '00FF00 FF0000' --view front --ortho --section y=1.5
for flag in --edges --grid --ambient-occlusion --ortho; do
    whirl 0 render "$arm" -o plain.png --size 64x64 --view 30,20
    whirl 0 render "$arm" -o other.png --size 64x64 --view 30,20 $flag
    differ plain.png other.png
done

# auto keeps a Viewpoint's direction.
whirl 0 render "$arm" -o auto.png --size 64x64 --view auto
whirl 0 render "$arm" -o iso.png --size 64x64 --view iso
same auto.png iso.png
world seen.wrl 'Viewpoint { }' "$(block Red '0 0 3' '1 0 0')"
whirl 0 render seen.wrl -o auto.png --size 64x64 --view auto
whirl 0 render seen.wrl -o fit.png --size 64x64 --fit
same auto.png fit.png
# It shades a world that has no materials, which would be one flat white.
world bare.wrl 'Viewpoint { }' 'Shape { geometry Sphere { } }'
whirl 0 render bare.wrl -o auto.png --size 64x64 --view auto --samples 1
whirl 0 render bare.wrl -o fit.png --size 64x64 --fit --samples 1
[ "$(identify -format %k fit.png)" -eq 2 ] || fail '--fit has shaded an unlit shape'
[ "$(identify -format %k auto.png)" -gt 20 ] || fail '--view auto has left a silhouette'

whirl 0 run "$arm" --clip Wave --fps 2 --frames 5 --watch Wave.fraction_changed
[ "$(awk '{ print $NF }' out | xargs)" = '0 0.25 0.5 0.75 1 0.25' ] || fail 'the clip did not loop'
world around.wrl "Inline { url \"$arm\" }"
whirl 0 render "$arm" -o own.png --size 64x64 --clip Wave --at 1 --view front
whirl 0 render around.wrl -o inlined.png --size 64x64 --clip Wave --at 1 --view front
whirl 0 render "$arm" -o still.png --size 64x64 --at 1 --view front
same own.png inlined.png
differ own.png still.png

# The pictures of notes are drawn so too.
whirl 0 review blocks.wrl --add-note Here --at 0
whirl 0 review blocks.wrl --export all.html --size 48x48
whirl 0 review blocks.wrl --export some.html --size 48x48 --hide Red
differ all.html some.html
whirl 2 review blocks.wrl --export none.html --hide Rde
has err 'did you mean Red?'

refused() {
    message=$1
    shift
    whirl 2 render "$arm" -o refused.png "$@"
    has err "$message"
    absent refused.png
}
refused 'no part is named Sholder; did you mean Shoulder?' --only Sholder
refused 'did you mean Hand or Stand?' --hide and
refused 'no clip is named wave; did you mean Wave?' --clip wave
refused '--view takes front' --view side
refused '--up takes y or z' --up x
refused '--section takes' --section y
whirl 2 run "$arm" --clip Walk
