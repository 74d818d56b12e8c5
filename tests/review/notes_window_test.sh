#!/bin/sh
# Line breaks, ranges, replies, the pen and importing, in the window.
. "$WHIRL_SOURCE/tests/review/review_window.sh"
. "$WHIRL_SOURCE/tests/review/clips.sh"
holds() { eventually notes_hold shot.gltf "$1"; }

clips shot.gltf Slide
bytes 2000000 '\100' >microphone.raw
export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=speaker.raw SDL_DISKAUDIOFILEIN=microphone.raw
review shot.gltf --at 0
click_widget Picture
xdotool type one
xdotool key shift+Return
printf 'two\r\nthree' | xclip -selection clipboard -quiet >/dev/null 2>&1 &
server="$server $!"
has_clipboard() { xclip -o -selection clipboard 2>/dev/null | grep -q three; }
eventually has_clipboard
xdotool key ctrl+v
eventually has_widget 'Field: one.*three'
click_widget Timeline
click_widget 'Until 24'
xdotool key Return
holds 'notes[0]["text"] == "one\ntwo\nthree" and (notes[0]["frame"], notes[0]["last_frame"]) == (0, 24)'
xdotool key Return Up End
xdotool type '!'
xdotool key Return
holds 'notes[0]["text"] == "one\ntwo!\nthree"'

# Its marker stays up across its range, whose end can be dragged.
eventually has_widget 'Marker 1'
widget_box Timeline
point_at_widget 'End of the note'
drag_from_pointer $((width / 4)) 0
holds 'notes[0]["last_frame"] == 36'
xdotool key End
eventually has_widget 'Faint marker 1'

click_widget Reply
xdotool type '<b>typed</b>'
xdotool key Return shift+Return keydown Tab
eventually has_widget '\(0\.[3-9]\|[1-9][0-9]*\.[0-9]\) s .* let go to save'
xdotool keyup Tab
holds '[(r["author"], r["text"], bool(r["voice"])) for r in notes[0]["replies"]] == [("Tester", "<b>typed</b>", False), ("Tester", "", True)]'
holds 'not notes[0]["voice"]'
click_widget 'Hear reply 2'
eventually heard 0.5019

# The pen makes a note of its own on this frame. Undo takes back a stroke, and at last the note.
xdotool key ctrl+d
drag 60 200 160 200
holds 'len(notes) == 2'
xdotool key ctrl+z
holds 'len(notes) == 1'
click_widget 'Blue ink'
drag 100 150 200 250
drag 200 290 220 300
holds 'len(notes[1]["drawing"]) == 2'
click_widget Undo
holds '[s["color"] for s in notes[1]["drawing"]] == ["#4db8ff"] and notes[1]["frame"] == 47'
# Strokes leave the picture as it is, so drawing in one copy is no rival to a move in another.
holds 'notes[1]["picture"] == notes[1]["id"] + ".png"'
xdotool key Escape
eventually has_widget 'Drawing of 1'
xdotool key Left
eventually lacks_widget 'Drawing of 1'
xdotool key Right
eventually has_widget 'Drawing of 1'
drag 200 300 250 300
eventually lacks_widget 'Drawing of 1'
click_widget 'On the timeline: 2'
eventually has_widget 'Drawing of 1'
xdotool key ctrl+e
eventually test -e shot.gltf.notes.html
pictures_of shot.gltf.notes.html
box_of picture-1.png '#4db8ff'
near "$box_x" 99 2 && near "$box_y" 149 2 && near "$box_width" 102 3 && near "$box_height" 102 3 ||
    fail "the stroke is at $box_x $box_y, $box_width by $box_height"
for part in 'Frames 0–36' '&lt;b&gt;typed' 'data:audio/wav;base64,UklGR' '"clip">Slide<'; do
    grep -qF "$part" shot.gltf.notes.html || fail "the page lacks $part"
done

# A drawing keeps its camera when its note is moved from another view.
camera=$("$WHIRL" review shot.gltf --list --json | python3 -c 'import json, sys; print(json.load(sys.stdin)[1]["camera"])')
drag 200 300 250 300
eventually lacks_widget 'Drawing of 1'
xdotool key Left ctrl+m
click 150 120
holds "notes[1]['frame'] == 46 and notes[1]['camera'] == $camera"

# Another copy has a note that is far too large to show whole.
mkdir theirs
cp shot.gltf theirs
"$WHIRL" review theirs/shot.gltf --clip Slide --fps 24 --add-note x --at 1.8
python3 - theirs/shot.gltf.notes/*.json <<'END'
import json, sys
note = json.load(open(sys.argv[1]))
del note["edits"]
note["text"] = "Huge\n" + "نص " * 100000
note["drawing"] = [{"color": "#ff0000", "width": 1000, "points": [-1000, -1000, 1000, 1000] * 20000}]
json.dump(note, open(sys.argv[1], "w"))
END
click_widget 'Close Notes'
eventually lacks_widget 'Close Notes'
choose_from_menu Notes 'Import a folder…'
eventually has_widget Open
xdotool type "$PWD/theirs/shot.gltf.notes"
xdotool key Return
import_chosen() { has_widget 'Imported: 1 new.*' || { has_widget Open && click "$widget_x" "$widget_y" && false; }; }
eventually import_chosen
xdotool key Up
eventually has_widget 'This drawing is too large to be shown whole'
eventually has_widget 'Line: Huge'
"$WHIRL" review theirs/shot.gltf --reply 1 --add-note Dropped
drop "$PWD/theirs/shot.gltf.notes"
eventually has_widget '1 reply'
quit
