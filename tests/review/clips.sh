# clips.sh - makes a model with several clips, for the tests of review.
# shellcheck shell=sh

# clips FILE SLIDE [camera]: a white square, a metre wide. Its clips are T_Pose; SLIDE, which takes
# it 4 m to the right in 2 s; and Hop, 1 m up in 1 s. The camera, of aspect ratio 2.5, rises in Hop.
clips() {
    python3 - "$@" <<'END'
import base64, json, struct, sys

file, slide, has_camera = sys.argv[1], sys.argv[2], len(sys.argv) > 3
data, accessors = bytearray(), []

def add(*rows):
    columns = list(zip(*rows))
    accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126, "count": len(rows),
                      "type": "VEC3" if len(columns) == 3 else "SCALAR",
                      "min": [min(c) for c in columns], "max": [max(c) for c in columns]})
    for row in rows:
        data.extend(struct.pack(f"<{len(row)}f", *row))
    return len(accessors) - 1

def clip(name, seconds, node, start, end):
    return {"name": name, "samplers": [{"input": add((0,), (seconds,)), "output": add(start, end)}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": "translation"}}]}

square = add(*[(x, y, 0) for x, y in [(-.5, -.5), (.5, -.5), (.5, .5), (-.5, -.5), (.5, .5), (-.5, .5)]])
model = {
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "accessors": accessors,
    "nodes": [{"name": "Body", "mesh": 0}, {"name": "Crane", "translation": [0, 0, 8]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": square}, "material": 0}]}],
    "materials": [{"emissiveFactor": [1, 1, 1]}],
    "animations": [clip("T_Pose", 0.25, 0, (0, 0, 0), (0, 0, 0)), clip(slide, 2, 0, (0, 0, 0), (4, 0, 0)),
                   clip("Hop", 1, 1, (0, 0, 8), (0, 1, 8)) if has_camera else clip("Hop", 1, 0, (0, 0, 0), (0, 1, 0))],
}
if has_camera:
    model["nodes"][1]["camera"] = 0
    model["cameras"] = [{"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 2.5, "znear": 0.1}}]
model["bufferViews"] = [{"buffer": 0, "byteLength": len(data)}]
model["buffers"] = [{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]
with open(file, "w") as out:
    json.dump(model, out)
END
}

# notes_hold FILE EXPRESSION: it is true in Python of `notes`, as --list --json gives them.
notes_hold() {
    "$WHIRL" review "$1" --list --json | python3 -c "import json, sys; notes = json.load(sys.stdin); sys.exit(not ($2))" 2>/dev/null
}

# pictures_of PAGE: writes its pictures as picture-0.png and so on.
pictures_of() {
    python3 - "$1" <<'END'
import base64, re, sys
for i, text in enumerate(re.findall('image/png;base64,([^"]*)', open(sys.argv[1]).read())):
    open(f"picture-{i}.png", "wb").write(base64.b64decode(text))
END
}

# box_of PICTURE COLOUR: sets box_x, box_y, box_width and box_height to the box around that colour.
box_of() {
    read -r box_width box_height box_x box_y <<END
$(convert "$1" -alpha off -fuzz 3% -fill black +opaque "$2" -fuzz 0 -format '%@' info: 2>/dev/null | tr 'x+' '  ')
END
}

# near VALUE WANTED SLACK
near() { [ "$1" -ge $(($2 - $3)) ] && [ "$1" -le $(($2 + $3)) ]; }
