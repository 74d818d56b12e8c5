#!/bin/sh
# whirl join with no world: what the host sends, what it leaves out, and the joiner's cache.
. "$WHIRL_SOURCE/tests/share/hosting.sh"
# picture FILE R G B
picture() { mkdir -p "$(dirname "$1")" && printf 'P6 1 1 255\n%b%b%b' "\\0$2" "\\0$3" "\\0$4" >"$1"; }
tile() { echo "Transform { translation $1 0 0 children Shape { appearance Appearance { texture $2 } geometry Box {} } }"; }
cached() { echo "cache/whirl/$(b2sum -l 256 "$1" | cut -c 1-64)"; }
lines bye.scenario 'await-chat "bye"'

picture home/model/maps/Red.ppm 377 0 0
picture home/model/late2.ppm 0 0 377
picture home/model/extra/unused.ppm 0 377 0
picture home/private.ppm 1 2 3
lines home/model/notes.png 'CANARY is no picture'
world home/secret.wrl 'DEF Hidden WorldInfo { title "CANARY" }' 'Inline { url "model/parts/leaf.wrl" }'
world home/secret-protos.wrl 'PROTO Vault [] { Group { children WorldInfo { title "CANARY" } } }'
world home/model/parts/leaf.wrl 'Group {}'
world home/model/parts/arm.wrl "$(tile -3 'ImageTexture { url "..\\MAPS\\red.ppm" }')"
gzip home/model/parts/arm.wrl
world home/model/protos.wrl 'PROTO Peg [ exposedField SFFloat size 7 ] { Group {} }'
world home/model/main.wrl 'EXTERNPROTO Peg [ exposedField SFFloat size ] "protos.wrl#Peg"' \
    'EXTERNPROTO Vault [] "../secret-protos.wrl"' 'Viewpoint {} Vault {} DEF P Peg {}' \
    'Inline { url "../secret.wrl" } Inline { url "C:/gone/parts/arm.wrl.gz" }' \
    "$(tile 0 'DEF Late ImageTexture {}')" "$(tile 30 'ImageTexture { url "../private.ppm" }')" \
    "$(tile 40 'ImageTexture { url "notes.png" }')" 'DEF Ball Transform {} DEF Box Group {}' \
    'DEF S Script { eventIn SFInt32 show field SFNode late USE Late field SFNode box USE Box directOutput TRUE' \
    '  url "javascript: function show(n) { late.url = new MFString(\"late\" + n + \".pp\" + \"m\");' \
    '    box.children = Browser.createVrmlFromString(\"Vault {}\"); }" }'

lines host.scenario 'set Ball.translation 1 2 3' 'await-chat "show"' 'set S.show 2' 'await-chat "bye"'
host "$scratch/home/model/main.wrl" --scenario host.scenario
has host.log '"../secret.wrl" is left out'
has host.log '--root'
has host.log '"notes.png" is left out'

# Nothing is asked for with a wrong secret, or beyond the limit.
lines one.scenario step
whirl 2 join "${invitation%/*}/00000000000000000000000000000000" --scenario one.scenario
has err "cannot join: the invitation's secret is wrong"
whirl 2 join "$invitation" --limit bytes=500 --scenario one.scenario
has err '--limit bytes'
absent cache

join 0 Guest 'await Ball.translation 1 2 3' 'expect P.size 7' 'expect-pixel 130 240 255 0 0 within 30' \
    'say "show"' 'await Late.url "late2.ppm"' 'wait 1' 'expect-pixel 320 240 0 0 255 within 30'
has err 'the host has left out "../secret.wrl"'
has err 'the host has left out "../private.ppm"'
lacks err "$scratch"
lacks err late2
for file in main.wrl protos.wrl parts/arm.wrl.gz maps/Red.ppm late2.ppm; do
    same "home/model/$file" "$(cached "home/model/$file")"
done
[ "$(find cache/whirl -type f | wc -l)" = 5 ] || fail "the cache has other files: $(ls cache/whirl)"

[ "$(stat -c %a cache/whirl)" = 700 ] || fail 'other users can read the cache'

# A damaged entry is fetched again, and a good one is not.
tr P Q <home/model/protos.wrl >"$(cached home/model/protos.wrl)"
ls -i "$(cached home/model/main.wrl)" >before
join 0 Visitor 'expect P.size 7' 'step' 'expect-pixel 320 240 0 0 255 within 30'
same home/model/protos.wrl "$(cached home/model/protos.wrl)"
ls -i "$(cached home/model/main.wrl)" >after
same before after

# One's own copy still works, with the files that are not sent.
lines own.scenario 'await Ball.translation 1 2 3' 'say "bye"'
whirl 0 join "$invitation" home/model/main.wrl --scenario own.scenario
lacks err 'left out'
host_ends

cd home/model
cp ../../bye.scenario .
host main.wrl --root .. --include 'extra/*' --scenario bye.scenario
join 0 Guest 'say "bye"'
host_ends
cd "$scratch"
same home/secret.wrl "$(cached home/secret.wrl)"
same home/model/extra/unused.ppm "$(cached home/model/extra/unused.ppm)"

# The world reads nothing of the joiner's, and has no network. glTF has its side file, and FBX
# is imported on each side.
world local.wrl 'Group {}'
mkdir gltf
printf '\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200@\0\0\0\0' >'gltf/the mesh.bin'
lines gltf/part.gltf '{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],' \
    '"nodes": [{"name": "Sail", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],' \
    '"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [4, 4, 0]}],' \
    '"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "the%20mesh.bin", "byteLength": 36}]}'
host gltf/part.gltf --scenario bye.scenario
join 0 Guest 'pointer Sail' 'expect-warnings 0' 'say "bye"'
host_ends
host "$WHIRL_SOURCE/tests/import/keys.fbx" --scenario bye.scenario
join 0 Guest 'say "bye"'
host_ends
exists "$(cached "$WHIRL_SOURCE/tests/import/keys.fbx")"
world gltf/reach.wrl "Inline { url \"file://$scratch/local.wrl\" } Inline { url \"http://127.0.0.1:1/x.wrl\" }"
host gltf/reach.wrl --scenario bye.scenario
join 0 Guest 'expect-warning "local.wrl\": the host has not sent it"' 'expect-warning "only with --allow-network"' 'say "bye"'
host_ends

# A model whose side file lies outside the root is left out whole, also when a Script loads it. So
# is a material library that is none.
mkdir inner
sed 's#the%20mesh#../gltf/&#' gltf/part.gltf >inner/far.gltf
cp inner/far.gltf inner/late.gltf
lines outer.mtl 'newmtl red' 'Kd 1 0 0'
lines inner/passwords.txt '# mine' 'CANARY'
lines inner/far.obj 'mtllib ../outer.mtl' 'usemtl red' 'v 0 0 0' 'v 4 0 0' 'v 0 4 0' 'f 1 2 3'
sed 's#../outer.mtl#passwords.txt#; s/v 4/v -4/' inner/far.obj >inner/sly.obj
world inner/all.wrl 'Viewpoint {} Inline { url "far.gltf" } Inline { url "far.obj" } Inline { url "sly.obj" }' \
    'Background { skyColor 0 0 1 } DEF G Group {} DEF S Script { field SFNode g USE G url "javascript:' \
    '  function initialize() { Browser.createVrmlFromURL(new MFString(\"late.gl\" + \"tf\"), g, \"addChildren\"); }" }'
lines host.scenario 'await-part Sail 2 2 0' 'await-chat "bye"'
host inner/all.wrl --scenario host.scenario
join 0 Guest 'wait 0.2' 'expect-pixel 350 210 0 0 255' 'say "bye"'
has host.log 'far.obj is left out: a file of that model lies outside the root'
has host.log 'passwords.txt is left out: it is no material library'
exists "$(cached inner/sly.obj)"
absent "$(cached inner/passwords.txt)"
host_ends
host inner/far.gltf --scenario bye.scenario
join 2 Guest step
has err "outside the host's --root"
lines own.scenario 'say "bye"'
whirl 0 join "$invitation" inner/far.gltf --scenario own.scenario
has host.log 'only those with a copy of it can join'
host_ends
