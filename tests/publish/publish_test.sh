#!/bin/sh
# whirl publish: what it takes, mends, converts and refuses. It only copies the web runtime, so here
# some text stands in for that; tests/web/publish_test.js opens pages in a browser.
. "$WHIRL_SOURCE/tests/support/shell.sh"

export WHIRL_WEB_RUNTIME="$scratch/runtime"
world lone.wrl 'Shape { geometry Box { } }'
whirl 2 publish lone.wrl -o lone
has err 'scripts/install-packages web'
absent lone
for name in whirl.js whirl.wasm LICENSE fonts/LICENSE fonts/DejaVuSans.ttf fonts/LiberationSerif-Regular.ttf \
    fonts/LiberationSans-Regular.ttf fonts/LiberationSans-Bold.ttf fonts/LiberationMono-Regular.ttf \
    fonts/shaper.wasm fonts/Lohit-Devanagari.ttf fonts/Lohit-Tamil.ttf fonts/Loma.ttf; do
    lines "runtime/$name" "stands for $name"
done

whirl 0 publish lone.wrl -o lone
LC_ALL=C ls lone >listing
is listing 'index.html\nlone.wrl\nposter.png\nwhirl.LICENSE\nwhirl.js\nwhirl.wasm'
same lone.wrl lone/lone.wrl
has lone/index.html '<title>lone</title>'
has lone/index.html '<whirl-view src="lone.wrl" poster="poster.png">'
[ "$(identify -format %wx%h lone/poster.png)" = 960x540 ] || fail "the poster has another size"

textured() {
    echo "Transform { translation $1 0 0 children Shape { geometry Box { size 1 1 1 }"
    echo "  appearance Appearance { texture ImageTexture { url $2 } } } }"
}
mkdir -p home/zoo/Maps home/zoo/levels home/common
convert -size 4x4 xc:red 'png24:home/zoo/Maps/Red Tile.png'
convert -size 4x4 xc:blue -type truecolor home/zoo/Maps/blue.tga
convert -size 4x4 xc:yellow png24:home/zoo/poster.png
convert -size 4x4 xc:lime png24:home/common/green.png
world home/zoo/levels/1.wrl "$(textured 0 '"../Maps/blue.tga"')"
world home/zoo/levels/2.wrl 'Shape { geometry Cone { } }'
world home/zoo/levels/next.wrl 'DEF Far Viewpoint { }' 'Anchor { url "../main.wrl" }' 'Shape { geometry Text { string "hi" } }'
lines home/zoo/about.html '<p>about'
lines home/zoo/levels/notes.txt SECRET
world home/zoo/lib.wrl 'PROTO Tile [ field MFString map [ ] ] {' "$(textured -2 'IS map')" '}'
world home/zoo/main.wrl \
    'WorldInfo { title "</title><script>alert(1)</script> & \"zoo\"" } Viewpoint { }' \
    'EXTERNPROTO Tile [ field MFString map ] "LIB.WRL"' 'Tile { map "maps\\red tile.PNG" }' \
    "$(textured -1 '[ "gone.png" "file:///C|/Work/Maps/blue.tga" ]')" "$(textured 1 '"poster.png"')" \
    "$(textured 2 '"../common/green.png"')" "$(textured 3 '"lost.png"')" \
    'Anchor { url "Levels/NEXT.wrl#Far" } Anchor { url "about.html" }' \
    'DEF G Group { } Script { field SFNode g USE G url "javascript: function initialize() {' \
    "  Browser.createVrmlFromURL(new MFString('levels/' + 1 + '.wrl'), g, 'addChildren'); }\" }"

whirl 0 publish home/zoo/main.wrl -o site/ --at 0.1
for line in 'took    main.wrl (its URLs were mended)' 'took    Maps/Red Tile.png' 'took    levels/1.wrl' \
    'took    Maps/blue.png (converted from blue.tga)' 'took    levels/next.wrl' \
    'missing lost.png' 'missing ../common/green.png' 'missing about.html'; do
    has out "$line"
done
has err 'name a wider --root'
has err 'name them with --include'
absent site/levels/2.wrl
has site/main.wrl '"Maps/Red%20Tile.png"'
has site/main.wrl '"levels/next.wrl#Far"'
same home/zoo/levels/next.wrl site/levels/next.wrl
same home/zoo/poster.png site/poster.png
has site/index.html 'poster="poster-2.png"'
has site/index.html '<title>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp; &quot;zoo&quot;</title>'
exists site/fonts/LiberationMono-Regular.ttf

# With all that it names, the site looks as the world does, and the reader has nothing to mend.
whirl 0 publish home/zoo/main.wrl -o whole --root home --include 'levels/*' --include '**/*.html' --include absent
has err '--include leaves out home/zoo/levels/notes.txt'
has err '--include absent matches no file'
lacks out 'missing about.html'
has whole/index.html 'src="world/main.wrl"'
exists whole/world/levels/2.wrl
exists whole/world/about.html
exists whole/common/green.png
! grep -rq -e SECRET -e "$scratch" whole || fail "the site holds what it must not"
whirl 0 render home/zoo/main.wrl --at 0.1 --size 96x72 -o before.png
whirl 0 render whole/world/main.wrl --at 0.1 --size 96x72 -o after.png
same before.png after.png
lacks err 'was found as'

# One file holds the same files, and only the fonts that its text may use.
whirl 0 publish home/zoo/main.wrl -o main.html --root home --include home/zoo/levels --title Zoo
has out 'took    world/levels/2.wrl'
has main.html '<title>Zoo</title>'
has main.html 'poster="data:image/png;base64,'
has main.html 'stands for whirl.js'
has main.html 'data-whirl-runtime="fonts/LiberationSerif-Regular.ttf"'
lacks main.html LiberationSans
sed -n 's|.*data-whirl-file="world/lib.wrl">\(.*\)</script>|\1|p' main.html | base64 -d | gzip -dcf >embedded
same whole/world/lib.wrl embedded
lacks main.html shaper.wasm
world scripts.wrl 'Shape { geometry Text { string "हिन्दी" } } Script { url "javascript: var thai = '"'\\\\u0E01'"';" }'
whirl 0 publish scripts.wrl -o scripts.html
for name in shaper.wasm Lohit-Devanagari.ttf Loma.ttf; do has scripts.html "data-whirl-runtime=\"fonts/$name\""; done
lacks scripts.html Lohit-Tamil
lacks err 'no font for'
world chinese.wrl 'Shape { geometry Text { string "a 中" } }'
whirl 0 publish chinese.wrl -o chinese.html
has err 'the web runtime has no font for the character U+4E2D'

# A file that decodes as a world, a script or a picture could be a page or a program as well.
world sly/room.html '# <script>alert(1)</script>'
world sly/late.svg 'Group { }'
lines sly/code.php 'function initialize() { } // <?php'
convert -size 4x4 xc:red gif:sly/map.htm
world sly/main.wrl 'Inline { url "room.html" } Script { url "code.php" }' "$(textured 0 '"map.htm"')" \
    'DEF G Group { } Script { field SFNode g USE G url "javascript: function initialize() {' \
    "  Browser.createVrmlFromURL(new MFString('late' + '.s' + 'vg'), g, 'addChildren'); }\" }"
whirl 0 publish sly/main.wrl -o tamed --at 0.1
LC_ALL=C ls tamed >listing
is listing 'code.js\nindex.html\nlate.wrl\nmain.wrl\nmap.bin\nposter.png\nroom.wrl\nwhirl.LICENSE\nwhirl.js\nwhirl.wasm'
has out 'took    room.wrl (renamed from room.html)'
has err 'late.svg gets another ending'
for name in room.wrl code.js map.bin; do has tamed/main.wrl "\"$name\""; done
whirl 0 publish sly/main.wrl -o tamed --at 0.1 --include late.svg
exists tamed/late.svg

# Nothing of the user's is written over.
cp home/zoo/main.wrl before
whirl 2 publish home/zoo/main.wrl -o home/zoo
has err "is one of the world's own files"
same before home/zoo/main.wrl
lines mine/index.html mine
whirl 2 publish lone.wrl -o mine
is mine/index.html mine
whirl 0 publish lone.wrl -o lone

# A folder gets a gallery, and its pages share one runtime.
world many/a.wrl 'WorldInfo { title "<b>A</b>" } Shape { geometry Box { } }'
world 'many/deep/b #1.wrl' 'Shape { geometry Cone { } }'
lines many/bad.wrl '<html>'
whirl 2 publish many -o gallery
has out '2 published, 1 failed'
has gallery/index.html '<a href="./deep/b%20%231/index.html">'
has gallery/index.html '&lt;b&gt;A&lt;/b&gt;</a>'
has 'gallery/deep/b #1/index.html' 'src="../../whirl.js"'
exists gallery/whirl.wasm
absent gallery/a/whirl.wasm
mv many/bad.wrl .
whirl 0 publish many -o 'pages/{}.html'
has pages/index.html '<a href="./a.html"><img alt="" loading="lazy" src="data:image/png;base64,'

# In a folder too, each world's root is its own folder.
world many/deep/up.wrl 'Inline { url "../a.wrl" }'
whirl 0 publish many -o narrow
has err 'name a wider --root'
[ -z "$(find narrow/deep/up -name a.wrl)" ] || fail "a file above the world's folder was taken"

case ${WHIRL_LEFT_OUT:-} in *assimp* | *ffmpeg* | *sndfile*) exit 0 ;; esac
python3 "$WHIRL_SOURCE/tests/publish/make_media.py"
cp "$WHIRL_SOURCE/tests/release/1.0.0/interfaces/nod.bvh" .
world media.wrl 'Sound { source DEF Tone AudioClip { url "tone.au" } }' 'Inline { url "nod.bvh" }' \
    'Shape { geometry Box { } appearance Appearance { texture DEF Film MovieTexture { url "film.avi" } } }'
whirl 0 publish media.wrl -o media
is err ''
has out 'nod.x3dz (converted from nod.bvh)'
has out 'tone.wav (converted from tone.au)'
has out 'film.mp4 (converted from film.avi)'
has media/film.mp4 avcC
has media/film.mp4 mp4a
whirl 0 run media/media.wrl --frames 0 --watch Tone.duration_changed --watch Film.duration_changed
is out '0\t0\tTone.duration_changed\t1\n0\t0\tFilm.duration_changed\t1'
is err ''

case ${WHIRL_LEFT_OUT:-} in *fluidsynth*) exit 0 ;; esac
world music.wrl 'Sound { source DEF Note AudioClip { url "note.mid" } }'
whirl 0 publish music.wrl -o music
is err ''
has out 'note.ogg (converted from note.mid)'
whirl 0 run music/music.wrl --frames 0 --watch Note.duration_changed
is out '0\t0\tNote.duration_changed\t1'
export WHIRL_SOUND_FONT=music.wrl
whirl 0 publish music.wrl -o silent
has err 'is left out: it is MIDI, and the sound font music.wrl cannot be read'
