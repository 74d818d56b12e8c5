#!/bin/sh
# `whirl review` with no window: adding, listing and exporting notes; and stereo pictures.
. "$WHIRL_SOURCE/tests/support/shell.sh"
world a.wrl 'Background {} Transform { translation -1 0 5 children Shape { geometry Cone {} } }' \
    'Viewpoint {} DEF Side Viewpoint { position 2 0 10 }' \
    'DEF Ball Transform { children Shape { geometry Sphere {} } }' \
    'DEF Clock TimeSensor { loop TRUE cycleInterval 4 }' \
    'DEF Way PositionInterpolator { key [0 1] keyValue [0 0 0, 4 0 0] }' \
    'ROUTE Clock.fraction_changed TO Way.set_fraction ROUTE Way.value_changed TO Ball.translation'
cp a.wrl original
printf 'RIFF\050\0\0\0WAVEfmt \020\0\0\0\1\0\1\0\100\037\0\0\200\076\0\0\2\0\020\0data\4\0\0\0abcd' >voice.wav

whirl 0 review a.wrl --list --json
is out '[]'
absent a.wrl.notes

whirl 0 review a.wrl --add-note '<script>alert("x")</script> & more' --at 2 --fps 24 \
    --point 2,0,1 --voice voice.wav --author '<i>A</i>' --viewpoint Side
export WHIRL_AUTHOR=B
whirl 0 review a.wrl --add-note "$(printf 'two\nlines')" --at 0.1 --fps 60
whirl 0 review a.wrl --list
is out "6\t0.1\topen\tB\t-\t-\ttwo\\\\nlines
48\t2\topen\t<i>A</i>\tBall\t$(basename a.wrl.notes/*.wav)\t<script>alert(\"x\")</script> & more"
same a.wrl.notes/*.wav voice.wav
whirl 0 review a.wrl --list --json
has out '"time": 0.1,'
has out '"text": "two\nlines"'

whirl 0 review a.wrl --export page.html --size 64x48 --samples 1
has page.html '&lt;script&gt;alert('
has page.html 'Frame 48'
has page.html "data:audio/wav;base64,$(base64 <voice.wav)\""
lacks page.html '<script'
lacks page.html '<i>'
# The picture is of the note's own frame.
sed -n 's/^<img alt="Frame 6" src="data:image.png;base64,\(.*\)">/\1/p' page.html | base64 -d >noted.png
whirl 0 render a.wrl -o rendered.png --at 0.1 --size 64x48 --samples 1
same noted.png rendered.png

for kind in anaglyph side-by-side; do
    whirl 0 render a.wrl -o "$kind.png" --at 0.1 --size 64x48 --samples 1 --stereo "$kind"
    differ "$kind.png" rendered.png
done
for command in 'render -o x.png' view review; do
    # shellcheck disable=SC2086
    whirl 2 $command a.wrl --stereo crossed
    has err 'anaglyph or side-by-side'
done

# Reviewers at the same moment.
for number in 1 2 3 4 5 6; do
    "$WHIRL" review a.wrl --add-note "note $number" --at 1 &
done
wait
whirl 0 review a.wrl --list
[ "$(wc -l <out)" -eq 8 ] || fail "a note was lost"

refused() {
    cause=$1
    shift
    whirl 2 review "$@"
    has err "$cause"
}
refused 'needs --at' a.wrl --add-note x
refused 'seconds from 0' a.wrl --add-note x --at -1
refused 'three numbers' a.wrl --add-note x --at 1 --point 1,2
refused 'three numbers' a.wrl --add-note x --at 1 --point 1,2,nan
refused 'cannot read the sound original' a.wrl --add-note x --at 1 --voice original
refused 'needs --add-note' a.wrl --voice voice.wav
refused 'cannot review b.wrl' b.wrl --list
refused 'would replace a.wrl' a.wrl --export ./a.wrl
refused 'cannot write' a.wrl --export nowhere/page.html
whirl 0 review a.wrl --list
[ "$(wc -l <out)" -eq 8 ] || fail "a refused note was added"

rm a.wrl.notes/*.wav
whirl 0 review a.wrl --export page.html --size 8x8 --samples 1
has err '.wav'
has page.html 'is missing'

lines a.wrl.notes/newer.json '{"version": 2}'
refused 'format version 2' a.wrl --list
has out 'note 6'
whirl 0 review a.wrl --add-note 'still possible' --at 1
is a.wrl.notes/newer.json '{"version": 2}'
same a.wrl original
