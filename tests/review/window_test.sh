#!/bin/sh
# A skinned COLLADA character with a voice track is reviewed, annotated and exported in the window.
. "$WHIRL_SOURCE/tests/review/review_window.sh"

cp "$WHIRL_SOURCE/worlds/characters/pip.dae" .
{
    printf 'RIFF\044\175\0\0WAVEfmt \020\0\0\0\1\0\1\0\100\037\0\0\200\076\0\0\2\0\020\0data\0\175\0\0'
    bytes 32000 '\040'
} >line.wav
bytes 2000000 '\100' >microphone.raw
export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=speaker.raw SDL_DISKAUDIOFILEIN=microphone.raw

review pip.dae --audio line.wav
eventually heard 0.2509
# All at once, as on a slow machine: the click must still come after the steps.
eventually has_widget Picture
kill -STOP "$viewer"
xdotool key k Home f shift+Right Right Right Right Left
click_chest
xdotool type 'The chest <pops>'
xdotool key Return
kill -CONT "$viewer"
eventually listed '^12 0.5 open Tester v[lt].* - The chest <pops>$'
shot noted

# Holding the key speaks a note, on what the pointer is over. A tap would keep nothing.
xdotool key End
turn_the_view
point_at_chest
xdotool keydown Tab
eventually has_widget '\(0\.[3-9]\|[1-9][0-9]*\.[0-9]\) s .* let go to save'
xdotool keyup Tab
eventually listed '^47 .*\.wav -$'
od -An -v -tx1 pip.dae.notes/*.wav | grep -q '40 40 40 40' || fail "the microphone was not recorded"

# Choosing a note returns to its frame and view, and plays its voice.
shot turned
xdotool key Up
shot chosen
cmp -s noted.png chosen.png && ! cmp -s noted.png turned.png || fail "the note's view did not return"
choose_from_menu Review 'Onion skins'
shot onion
! cmp -s onion.png chosen.png || fail "there are no onion skins"
xdotool key g Down
eventually heard 0.5019

xdotool key Up y Return
xdotool type ' twice'
xdotool key Return Right ctrl+m
click_chest
eventually listed '^13 .* resolved .*<pops> twice$'
click_widget Delete
eventually unlisted pops
xdotool key ctrl+z ctrl+e
eventually test -e pip.dae.notes.html
quit
for part in '&lt;pops&gt; twice' 'Frame 13' 'Frame 47' 'data:audio/wav;base64,UklGR' 'data:image/png;base64,iVBOR'; do
    grep -qF "$part" pip.dae.notes.html || fail "the page lacks $part"
done
cmp -s pip.dae "$WHIRL_SOURCE/worlds/characters/pip.dae" || fail "the file was changed"

# With no sound device at all: an interactive world, a take, and a folder that cannot be written.
export SDL_AUDIODRIVER=absent TMPDIR="$scratch"
bell_and_slider | world a.wrl A
review a.wrl --at 1 --stereo anaglyph
xdotool key r
eventually has_widget 'Recording a take.*'
click_widget Picture -24 0
eventually printed rings
xdotool key Escape
turn_the_view
# A take that starts later in the timeline repeats the first one in a fresh world.
xdotool key Left r
rang_again() { [ "$(grep -c 'rings 1$' log)" -eq 2 ]; }
eventually rang_again
! grep 'A at' log | grep -qv 'A at 0 0 10' || fail "the sensors saw the reviewer's camera"
quit

review a.wrl --at 1
: >a.wrl.notes
xdotool key Tab
eventually printed 'no microphone'
xdotool type 'typed instead'
xdotool key Return
quit 2
printed 'typed instead' && grep -q 'typed instead' whirl-notes-*/*.json || fail "the note was lost"
