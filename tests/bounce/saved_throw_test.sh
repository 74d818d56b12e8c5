#!/bin/sh
# A result keeps its settings, goals and throw, and is directed again from them.
. "$WHIRL_SOURCE/tests/support/shell.sh"

world room.wrl \
    'DEF Floor Transform { translation 0 -0.5 0 children Shape { geometry Box { size 40 1 40 } } }' \
    'DEF Ball Transform { translation 0 2 0 children Shape { geometry Sphere { radius 0.25 } } }' \
    'Transform { rotation 0 1 0 1 scale 2 2 2 children DEF Die Transform {' \
    'translation 0 0.4 3 rotation 1 2 3 0.7 children Shape { geometry Box { size 0.1 0.1 0.1 } } } }'
count_is() {
    [ "$(grep -c -e "$2" "$1")" = "$3" ] || fail "$1 should have $3 of $2"
}

# The same throw comes back, through X3D too, and nothing piles up.
whirl 0 bounce room.wrl --body Ball --velocity 2,0,0 --spin 0,3,0 --seconds 2 --mass 2 --drag 0.1 \
    --free position --cheat restitution --hit 1:Floor --land 3,0.6,0.3 --seed 7 --json -o ball.wrl
mv out first.json
whirl 0 convert ball.wrl ball.x3d
whirl 0 bounce ball.x3d --json -o again.wrl
same out first.json
lacks err 'warning'
count_is again.wrl 'DEF Bounce' 6
count_is again.wrl '^ROUTE' 7
for saved in 'whirl bounce version 1' --hit=1:Floor --land=3,0.6,0.3 --seed=7 --spin=0,3,0 \
    --cheat=impulses,restitution; do
    has again.wrl "\"$saved\""
done

# A flag overrides its own setting and no other.
whirl 0 bounce ball.wrl --land 3.2,0.6,0 --friction 0.2 -o moved.wrl
count_is out '^ends at 3.\(199\|200\)' 1
has moved.wrl '"--friction=0.2"'
has moved.wrl '"--hit=1:Floor"'
count_is moved.wrl '--land=' 1

# A second body has settings of its own. A tumbling one magnifies any error in them.
whirl 0 bounce ball.wrl --body Die --velocity 1,0,0 --spin 3,0,-9 --seconds 1.5 --restitution 0.4 \
    --json -o both.wrl
mv out die.json
whirl 0 bounce both.wrl --json -o both.wrl
same out die.json
count_is both.wrl 'DEF Bounce' 12
whirl 0 bounce both.wrl --body Ball -o both.wrl
count_is both.wrl 'DEF Bounce' 12
whirl 0 bounce room.wrl --body Die --seconds 0.1 --end-rotation 1,2,3,0.7 -o turned.wrl
whirl 0 bounce turned.wrl
has out 'meets its goals'
whirl 0 bounce room.wrl --body Die --seconds 0.1 --spin 1,1,1 --free spin --end-up 0,1,0 -o up.wrl
has up.wrl '"--end-up=0,1,0"'

# A new throw from where a result starts, which a freed position has moved, comes back too.
whirl 0 bounce ball.wrl --body Ball --seconds 1 --json -o anew.wrl
mv out anew.json
whirl 0 bounce anew.wrl --json
same out anew.json

# ROUTEs that the user added to a result stay, and others that moved the body go.
cat ball.wrl - >wired.wrl <<'END'
DEF Chime TimeSensor { }
ROUTE BounceTouch.touchTime TO Chime.startTime
DEF Lift PositionInterpolator { }
ROUTE Lift.value_changed TO Ball.translation
END
whirl 0 bounce wired.wrl -o rewired.wrl
has err 'Lift no longer drives Ball.translation'
has rewired.wrl 'ROUTE BounceTouch.touchTime TO Chime'

sed 's/translation 0 -0.5 0/translation 0 -0.55 0/' ball.wrl >lowered.wrl
whirl 0 bounce lowered.wrl
has err 'no longer ends where it did'
has out 'meets its goals'

# A result with nothing saved, as the first release wrote them, needs its flags.
sed '/^DEF BounceSettings/,/^}/d' ball.wrl >old.wrl
whirl 2 bounce old.wrl
has err 'bounce needs --body NODE'
whirl 0 bounce old.wrl --body Ball --seconds 1 -o renewed.wrl
count_is renewed.wrl 'DEF Bounce' 6

# refuses EDIT MESSAGE
refuses() {
    sed "$1" ball.wrl >bad.wrl
    whirl 2 bounce bad.wrl -o never.wrl
    count_is err "bad.wrl:[1-9][0-9]*: the saved throw: $2" 1
    absent never.wrl
}
refuses 's/bounce version 1/bounce version 2/' 'it has format version 2'
refuses 's/"nudge 1 /"nudge 99 /' '"nudge 99 .* is not understood'
refuses 's/--mass=2/--mass=heavy/' '--mass takes a number'
refuses 's/--mass=2/--mass=-1/' '--mass must be from'

# A world cannot choose a file to be written.
sed 's/--mass=2/--output=stray.wrl/' ball.wrl >stray_output.wrl
whirl 0 bounce stray_output.wrl
absent stray.wrl
