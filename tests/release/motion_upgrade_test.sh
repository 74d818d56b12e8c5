#!/bin/sh
# The release's library of captures is measured again, and loses nothing that its user gave it.
. "$WHIRL_SOURCE/tests/release/release.sh"
copy library

# has_new_speeds LIBRARY: the first was 140, the second was given, and the third was taken away.
has_new_speeds() {
    whirl 0 motion show stroll_cm --db "$1"
    has out 'speed        1.4'
    lacks out 'speed        140'
    whirl 0 motion show timed --db "$1"
    has out 'speed        1.25'
    whirl 0 motion show march --db "$1"
    lacks out speed
    whirl 0 motion list --json --db "$1"
    keeps_json captures.json
    whirl 0 motion find --like "$WHIRL_SOURCE/tests/motion/cases/stroll.bvh" --threshold 0.99 --db "$1"
    has out stroll_cm
    is err ''
}

cp captures.db lazy.db
whirl 0 motion make --model type=hero --type walk --speed 2.8 -o made.wrl --db lazy.db
has out 'SPEED walk 2;'
has_new_speeds lazy.db

cp captures.db found.db
whirl 0 motion find --type walk --db found.db
has out ' 1.4 '

cp captures.db raced.db
for _ in 1 2 3; do
    { "$WHIRL" motion upgrade --db raced.db 2>>racers || touch lost; } &
done
wait
[ ! -e lost ] || fail "$(cat racers)"
has_new_speeds raced.db

# SQLite only reads a file whose byte 18 is over 2, even for root.
printf '\3' | dd of=captures.db bs=1 seek=18 conv=notrunc 2>err
cp captures.db before.db
has_new_speeds captures.db
whirl 2 motion tag timed --type run --db captures.db
has err 'is read-only'
whirl 2 motion upgrade --db captures.db
has err 'is read-only'
same captures.db before.db
