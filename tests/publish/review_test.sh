#!/bin/sh
# whirl publish --review: which notes and recordings go along. Some text stands in for the web
# runtime; tests/web/review_test.js opens such pages in a browser.
. "$WHIRL_SOURCE/tests/support/shell.sh"

export WHIRL_WEB_RUNTIME="$scratch/runtime"
for name in whirl.js whirl.wasm whirl-review.js whirl-review.wasm LICENSE; do
    lines "runtime/$name" "stands for $name"
done
python3 "$WHIRL_SOURCE/tests/publish/make_media.py"

# carried PAGE: writes the page's notes to carried.json, and a summary of them to `summary`.
carried() {
    python3 - "$1" >summary <<'END'
import base64, gzip, json, re, sys
data = base64.b64decode(re.search(r'data-whirl-review="notes.json">([^<]*)', open(sys.argv[1]).read())[1])
data = gzip.decompress(data) if data[0] == 0x1F else data
open("carried.json", "wb").write(data)
page = json.loads(data)
print(*(note["text"] for note in page["notes"]), len(page["files"]))
for shot in page["shots"]:
    print(repr(shot["clip"]), shot["fps"], shot["track"] in page["files"], shot["seconds"])
END
}

world shot.wrl 'DEF Crate Transform { children Shape { geometry Box { } } }' \
    'DEF Slide TimeSensor { } DEF Way PositionInterpolator { key [0 1] keyValue [0 0 0, 1 0 0] }' \
    'ROUTE Slide.fraction_changed TO Way.set_fraction ROUTE Way.value_changed TO Crate.translation'
whirl 2 publish shot.wrl --audio tone.au -o plain
has err '--audio needs --review'
whirl 2 publish shot.wrl --review --seconds 0 -o plain
whirl 2 publish shot.wrl --review --audio absent.wav -o plain
has err absent.wav
absent plain

whirl 0 publish shot.wrl --review --fps 12 --seconds 3 --audio tone.au -o site
LC_ALL=C ls site >listing
is listing 'index.html\nposter.png\nshot.wrl\nwhirl-review.js\nwhirl-review.wasm\nwhirl.LICENSE'
carried site/index.html
is summary "1\n'' 12.0 True 3.0"
absent shot.wrl.notes

# The newest note gives the clip to open with, and each clip has its own rate and track.
whirl 0 review shot.wrl --add-note Gone --at 0
for note in shot.wrl.notes/*.json; do mv "$note" "${note%.json}.deleted"; done
whirl 0 review shot.wrl --add-note One --at 0.1 --fps 30 --audio tone.au
whirl 0 review shot.wrl --add-note Two --at 0.2 --fps 24 --clip Slide --voice tone.au
whirl 0 publish "$scratch/shot.wrl" --review -o shot.html
is err ''
has shot.html 'stands for whirl-review.js'
carried shot.html
is summary "One Two 2\n'Slide' 24.0 False None\n'' 30.0 True None"
lacks carried.json Gone
lacks carried.json "$scratch"
lacks shot.html "$scratch"

# What the page carries is a file of notes like any other.
mkdir copy && cp shot.wrl copy
whirl 0 review copy/shot.wrl --import carried.json
has err '2 new'
lacks err lacks
whirl 0 review shot.wrl --list --json
mv out original.json
whirl 0 review copy/shot.wrl --list --json
same out original.json

whirl 2 publish shot.wrl --review --clip Slid -o copy.html
has err 'did you mean Slide'
sed 's/Slide/Glide/g' shot.wrl >copy/shot.wrl
whirl 0 publish copy/shot.wrl --review -o copy.html
has err "the notes' clip Slide, which the file has lost"

# A recording that is a link, or no sound, stays behind.
voice=$(ls shot.wrl.notes/[0-9]*.wav)
mv "$voice" private.wav
ln -s ../private.wav "$voice"
whirl 0 publish shot.wrl --review -o shot.html
has err 'a recording is left out'
rm "$voice"
echo 'a secret' >"$voice"
whirl 0 publish shot.wrl --review -o shot.html
has err 'is damaged'
carried shot.html
has summary 'One Two 1'
