#!/bin/sh
# whirl bounce as its users run it: results, the world that it writes, and its refusals.
. "$WHIRL_SOURCE/tests/support/shell.sh"

floor='DEF Floor Transform { translation 0 -0.5 0 children Shape { geometry Box { size 40 1 40 } } }'
ball() { echo "DEF Ball Transform { translation $1 children Shape { geometry Sphere { radius 0.25 } } }"; }
world room.wrl 'Viewpoint { position 3 1 9 }' "$(ball '0 2 0')" "$floor"
throw='room.wrl --body Ball --velocity 2,0,0 --seconds 3'

whirl 0 bounce $throw --land 5,0.25,0.5 -o out.wrl --json
has out '"reached": true'
has out '"node": "Floor"'
whirl 0 check --strict out.wrl
lines plays.scenario 'world out.wrl' 'expect Ball.translation 0 2 0' 'wait 3.5' \
    'expect Ball.translation 5 0.25 0.5 within 0.001' 'click Ball' \
    'expect Ball.translation 0 2 0 within 0.001' 'wait 0.5' 'expect Ball.translation[0] > 0.9' \
    'click Ball' 'wait 3.1' 'expect Ball.translation 5 0.25 0.5 within 0.001'
whirl 0 test plays.scenario

# A result can be directed again.
whirl 0 bounce out.wrl --body Ball --seconds 3 -o again.x3d
lacks err 'warning'
lines again.scenario 'world again.x3d' 'wait 3.1' 'expect Ball.translation 0 0.25 0 within 0.001'
whirl 0 test again.scenario

# A miss says how near it came and why, and leaves the earlier result alone.
cp out.wrl good.wrl
whirl 1 bounce $throw --land 5,0.25,4 --max-noticeability 0.01 -o out.wrl --json
has out '"reached": false'
has err 'misses --land by'
has err 'above the limit of 0.01'
same out.wrl good.wrl
whirl 1 bounce room.wrl --body Ball --seconds 0.2 --land 1,1,1
has err 'no collision comes before it'

whirl 0 bounce $throw --seconds 5 --rolling 0.1 --rest 4.5,0.25,0.2 --jobs 3 -o rest.wrl
has out 'meets its goals to within 0.'
lacks err 'warning'
lines rest.scenario 'world rest.wrl' 'wait 4.9' 'expect Ball.translation 4.5 0.25 0.2 within 0.002' \
    'wait 0.2' 'expect Ball.translation 4.5 0.25 0.2 within 0.001'
whirl 0 test rest.scenario

# A ball that must turn a corner is given, with a warning and a remedy that was tried.
whirl 0 bounce room.wrl --body Ball --velocity 2,0,0 --seconds 1 --land 1,1,2
has err 'the steering will be seen; with --free velocity it is 0.'

# No throw ends under the floor, and the limit ends the search for one.
whirl 1 bounce $throw --rest 5,-9,0 --time-limit 0.001
has err 'misses --rest by'
has err 'try a longer --time-limit'
whirl 2 bounce $throw --time-limit 0
has err '--time-limit must be above 0'
whirl 2 bounce $throw --rest 1,1,1 --land 1,1,1
has err '--rest takes the place of --land'

whirl 0 bounce $throw --land 5,0.25,0 --family 3 -o family.wrl
[ "$(grep -c 'ends at 5.000\|ends at 4.9999' out)" = 3 ] || fail 'three throws should share their end'
[ "$(grep '^starts at' out | sort -u | wc -l)" = 3 ] || fail 'they should start apart'
whirl 0 bounce $throw --family 3 --share start
[ "$(grep '^starts at' out | sort -u | wc -l)" = 1 ] || fail 'three throws should share their start'
[ "$(grep '^ends at' out | sort -u | wc -l)" = 3 ] || fail 'they should end apart'

# A floor at map coordinates, where floats are half a metre apart, lies where it was written.
lines map.x3dv '#X3D V3.3 utf8' 'PROFILE Full' \
    "Transform { translation 0 6000000 0 children $(ball '0 2 0') }" \
    'Shape { geometry IndexedFaceSet { coordIndex [ 0 1 2 3 ] coord CoordinateDouble {' \
    'point [ -9 6000000.2 9, 9 6000000.2 9, 9 6000000.2 -9, -9 6000000.2 -9 ] } } }'
whirl 0 bounce map.x3dv --body Ball --seconds 4 -o map_out.x3dv
lines map.scenario 'world map_out.x3dv' 'wait 4.1' 'expect Ball.translation 0 0.45 0 within 0.001'
whirl 0 test map.scenario

for place in '0 0.1 0' '0 -0.5 0'; do
    world sunk.wrl "$(ball "$place")" "$floor"
    whirl 2 bounce sunk.wrl --body Ball --seconds 1 -o never.wrl
    has err 'Ball starts inside the obstacle Floor'
    absent never.wrl
done
whirl 2 bounce room.wrl --body Bal --seconds 1
has err 'did you mean Ball?'
whirl 2 bounce $throw --land 1,2
has err '--land takes X,Y,Z'
whirl 2 bounce $throw --restitution 1.5
has err '--restitution must be from 0 to 1'
whirl 2 bounce $throw --hit 0:Floor
has err 'counted from 1'
whirl 2 bounce $throw --cheat magic
has err 'not magic'
