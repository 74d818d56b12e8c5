#!/bin/sh
# `whirl review`: replies, ranges, what travels with the notes, and --import.
. "$WHIRL_SOURCE/tests/support/shell.sh"
mkdir mine theirs
world mine/a.wrl 'Shape { geometry Sphere {} }'
cp mine/a.wrl theirs
wav() {
    printf 'RIFF\050\0\0\0WAVEfmt \020\0\0\0\1\0\1\0\100\037\0\0\200\076\0\0\2\0\020\0data\4\0\0\0%s' "$1"
}
wav line >line.wav
wav word >word.wav

# The frame rate and the voice track travel with the notes.
whirl 0 review mine/a.wrl --add-note first --author A --at 4.1 --until 5 --fps 30 --audio line.wav
whirl 0 review theirs/a.wrl --import mine/a.wrl.notes
has err '1 new, 0 changed'
same theirs/a.wrl.notes/track-*.wav line.wav
whirl 0 review theirs/a.wrl --add-note second --author B --at 5
whirl 0 review theirs/a.wrl --list --json
has out '"last_frame": 150'
lacks out '"track": null'
lacks out '"edits"'
id=$(sed -n 's/^    "id": "\(.*\)",/\1/p' out | head -n 1)

# Both sides reply.
whirl 0 review theirs/a.wrl --add-note "$(printf 'why\nnot')" --reply "$id" --author B --voice word.wav
whirl 0 review mine/a.wrl --add-note also --reply 1 --author A
for turn in '1 new, 1 changed' '0 new, 0 changed, 0 deleted, 2 the same'; do
    whirl 0 review mine/a.wrl --import theirs/a.wrl.notes --list
    has err "$turn"
    is out "123\t4.1\topen\tA\t-\t-\tfirst
123\t4.1\treply\tB\t-\t$(basename theirs/a.wrl.notes/"$id"-*.wav)\twhy\\\\nnot
123\t4.1\treply\tA\t-\t-\talso
150\t5\topen\tB\t-\t-\tsecond"
done
same mine/a.wrl.notes/"$id"-*.wav word.wav

# A search and replace in one copy's file is an edit like any other.
sed -i 's/"first"/"changed"/' "theirs/a.wrl.notes/$id.json"
whirl 0 review mine/a.wrl --import theirs/a.wrl.notes --list
has out 'changed'
lacks out 'first'

whirl 2 review mine/a.wrl --add-note x --reply 9
has err 'there is no note 9'
whirl 2 review mine/a.wrl --add-note x --at 2 --until 1
has err 'from --at'

# Notes of release 1.0.0 have no edits, and its copies give one name to different recordings.
for side in mine theirs; do
    cp mine/a.wrl $side/old.wrl
    mkdir $side/old.wrl.notes
    lines $side/old.wrl.notes/n.json \
        "{\"version\": 1, \"time\": 1, \"fps\": 24, \"text\": \"$side\", \"voice\": \"n.wav\"}"
    lines $side/old.wrl.notes/gone.json '{"version": 1, "time": 2, "fps": 24, "text": "gone"}'
done
mv theirs/old.wrl.notes/gone.json theirs/old.wrl.notes/gone.deleted
cp line.wav mine/old.wrl.notes/n.wav
cp word.wav theirs/old.wrl.notes/n.wav
whirl 0 review mine/old.wrl --import theirs/old.wrl.notes --list
has err 'recorded in both copies'
has out mine
has out theirs
lacks out gone
same mine/old.wrl.notes/n.wav line.wav
same mine/old.wrl.notes/n-*.wav word.wav
whirl 0 review mine/old.wrl --import theirs/old.wrl.notes
has err '0 new, 0 changed, 0 deleted, 1 the same'

# A page's file is refused whole, though its first note is sound.
page_file() {
    lines page.json '{"format": "whirl notes", "version": '"${3:-1}"', "file": "b.wrl", "notes": [' \
        '{"version": 1, "id": "good", "time": 1, "fps": 24, "text": "<b>", "voice": "good.wav"},' \
        "{\"version\": 1, \"time\": 1, \"fps\": 24, $1}]," \
        "\"files\": {\"good.wav\": \"$(base64 <word.wav)\"${2:-}}}"
}
refused() {
    whirl 2 review mine/a.wrl --import page.json
    has err "$1"
    diff -r mine before || fail "a refused import changed something"
}
cp -r mine before
page_file '"id": "../x"' && refused 'note 2 of "notes" cannot be read: its "id"'
page_file '"id": "good"' && refused 'used twice'
page_file '"id": "x", "replies": [{"text": 1}]' && refused '"replies"'
page_file '"id": "x", "drawing": [{"color": "red", "width": 1, "points": [0, 0]}]' && refused '"drawing"'
page_file '"id": "x", "edits": {"a": 1}' && refused '"edits"'
page_file '"id": "x", "deep": '"$(python3 -c 'print("[" * 2044 + "]" * 2044)')" && refused '"deep"'
page_file '"id": "x", "voice": "x.html"' ', "x.html": "AAAA"' && refused 'no plain NAME.wav'
page_file '"id": "x", "voice": "x.wav"' ', "x.wav": "AAAA"' && refused 'x.wav is damaged'
page_file '"id": "x", "picture": "x.png"' ', "x.png": "?"' && refused 'not Base64'
page_file '"id": "x"' '' 2 && refused 'format version 2'
page_file '"id": "x",,' && refused 'page.json:3: this file of notes is damaged'
lines page.json '[]' && refused 'neither a folder of notes'
whirl 2 review mine/a.wrl --import theirs
has err 'holds no notes'

page_file '"id": "x", "voice": "x.wav", "author": "\u009b2J"'
whirl 0 review mine/a.wrl --import page.json --list
has err 'lacks x.wav'
has err 'were made on b.wrl'
has out '<b>'
same mine/a.wrl.notes/good.wav word.wav
whirl 0 review mine/a.wrl --list --json
has out 'u009B2J'
