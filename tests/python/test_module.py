"""The Python module. tests/install/python_test.sh runs this on the installed one."""

import ctypes
import gc
import json
import os
import re
import subprocess
import weakref
from pathlib import Path

import numpy
import pytest

import whirl
from whirl import _c, _values, _world

SOURCE = Path(os.environ["WHIRL_SOURCE"])
ARM = SOURCE / "examples/arm/arm.wrl"
HEADER = (SOURCE / "include/whirl/whirl.h").read_text()


def world_of(text):
    return whirl.World().load_text("#X3D V4.0 utf8\nPROFILE Full\n" + text)


def test_the_structs_are_those_of_the_header(tmp_path):
    checks = []
    for name, struct in vars(_c).items():
        if isinstance(struct, type) and issubclass(struct, ctypes.Structure):
            if struct in (_c.Sized, ctypes.Structure):
                continue
            c_name = "whirl" + re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), name)
            checks.append(f"sizeof({c_name}) == {ctypes.sizeof(struct)}")
            for member, _ in struct._fields_:
                checks.append(f"offsetof({c_name}, {member}) == {getattr(struct, member).offset}")
    checks += [
        f"WHIRL_{_values.type_name(n).upper()} == {n}" for n in range(2 * len(_values.KINDS))
    ]
    for prefix, names in ("LIMIT", _world.LIMITS), ("GESTURE", _world.GESTURES):
        checks += [
            f"WHIRL_{prefix}_{name.upper().replace('-', '_')} == {n}"
            for n, name in enumerate(names)
        ]
    checks.append(f"WHIRL_KEY_ALT == {_world.FIRST_KEY + len(_world.KEYS) - 1}")
    text = HEADER + "".join(f'_Static_assert({check}, "{check}");\n' for check in checks)
    (tmp_path / "check.c").write_text(text)
    subprocess.run(["cc", "-fsyntax-only", tmp_path / "check.c"], check=True)


def test_the_calls_are_those_of_the_header():
    def letter(declared):
        words = declared.split()
        if "*" in declared or "[" in declared:
            return "s" if declared.startswith("const char") else "p"
        kinds = {"void": "-", "bool": "b", "double": "d", "size_t": "n", "whirl_value": "v"}
        kinds |= {"whirl_node": "h", "whirl_place": "h", "unsigned": "u", "uint32_t": "u"}
        return kinds.get(words[0], "i")

    for name, letters in _c.CALLS.items():
        result, arguments = re.search(
            rf"WHIRL_API ([^(;]*)whirl_{name}\(([^)]*)\)", HEADER
        ).groups()
        wanted = "".join(letter(part.strip()) for part in [result, *arguments.split(",")])
        assert letters == {"s-": "s", "ippns": "ipsns"}.get(wanted, wanted), name


def test_the_version_is_the_package_s():
    assert f'version = "{whirl.version()}"' in (SOURCE / "python/pyproject.toml").read_text()


VALUES = {
    "SFBool": True,
    "MFBool": [True, False],
    "SFInt32": -7,
    "MFInt32": [1, -1],
    "SFFloat": 0.1,
    "MFFloat": [],
    "SFTime": 1e9 + 0.25,
    "SFString": 'Größe "1"',
    "MFString": ["a", ""],
    "SFImage": whirl.Image(2, 1, 4, [0xFF0000FF, 1]),
    "SFColor": (1, 0.5, 0),
    "MFRotation": [(0, 0, 1, 0.5), (1, 0, 0, 1)],
    "SFVec3d": (1e-100, 2, 3),
    "MFVec2f": [(1, 2)],
    "SFMatrix3f": tuple(range(9)),
}


def test_values_go_there_and_back():
    fields = " ".join(f"inputOnly {kind} in{kind} outputOnly {kind} out{kind}" for kind in VALUES)
    code = " ".join(f"function in{kind}(value) {{ out{kind} = value; }}" for kind in VALUES)
    with world_of(f'DEF Echo Script {{ {fields} url "ecmascript: {code}" }}') as world:
        echo = world["Echo"]
        for kind, value in VALUES.items():
            echo[f"in{kind}"] = value
        world.step()
        assert {kind: echo[f"out{kind}"] for kind in VALUES} == VALUES
        assert echo.text("outMFInt32") == "[ 1, -1 ]"
        assert echo.fields["inSFBool"] == ("SFBool", "eventIn")


@pytest.mark.parametrize(
    "field, value",
    [
        ("translation", (1, 2)),
        ("translation", "1 2 3"),
        ("translation", None),
        ("visible", "FALSE"),
        ("children", [3]),
        ("children", "Box {}"),
    ],
)
def test_a_wrong_value_is_refused(field, value):
    with world_of("DEF T Transform { }") as world, pytest.raises(whirl.ArgumentError):
        world["T"][field] = value


def test_failures_say_why(tmp_path):
    with pytest.raises(whirl.Error, match="missing.wrl"):
        whirl.World(tmp_path / "missing.wrl")
    with pytest.raises(whirl.Error, match="nodes"):
        whirl.World(ARM, limits={"nodes": 3})
    with whirl.World(ARM) as world:
        assert world.find_all("Elbo") == []
        with pytest.raises(whirl.NotFoundError, match="did you mean Elbow"):
            world["Elbo"]
        with pytest.raises(whirl.NotFoundError, match="did you mean rotation"):
            world["Elbow"]["rotatoin"] = (0, 0, 1, 1)
        with pytest.raises(whirl.NotFoundError, match="has no place"):
            world["Rubber"].bounds()
        with pytest.raises(whirl.ArgumentError, match="iso"):
            world.render(view="side")
        with pytest.raises(whirl.Error, match="cannot write"):
            world.render(tmp_path / "no/such.png", size=(8, 8))


def test_places_lead_through_inlines_and_protos():
    with whirl.World(ARM) as world:
        (elbow,) = world.find_all("Elbow")
        assert (elbow.type, elbow.path) == ("Joint", "Swing/Shoulder/Elbow")
        assert elbow.source[0].endswith("links.wrl")
        assert elbow["scale"] == (1, 1, 1)  # of the Transform that it acts as
        assert elbow in elbow.parent.children and elbow in world.walk()
        assert world.root.parent is None
        assert [part.name for part in elbow.parts()] == ["Hand"]
        assert elbow.find("Rubber")["diffuseColor"] == (0.1, 0.4, 0.9)
        assert numpy.array(elbow.matrix) @ (0, 0.8, 0, 1) == pytest.approx((0, 1.9, 0, 1))


def test_plain_fields_are_written():
    with whirl.World(ARM) as world:
        world["Knob"]["height"] = 1
        world["Elbow"]["size"] = (1, 2, 3)
        world["Hand"].hide()
        world.step()
        low, high = world["Knob"].bounds()
        assert high[1] - low[1] == pytest.approx(1)
        assert world["Elbow"].measure()[2:] == pytest.approx((22, 6))


def test_numpy_shares_the_buffers_which_outlast_the_world():
    with whirl.World(ARM) as world:
        points, faces = world["Hand"].triangles()
        nothing = world["Touch"].triangles()
        keys = world["Turn"].array("keyValue")
        world["Turn"]["key"] = numpy.linspace(0, 0.5, 3, dtype=numpy.float32)
        world.step()
        assert world["Turn"]["key"] == [0, 0.25, 0.5]
    assert numpy.shares_memory(numpy.asarray(points), numpy.asarray(points))
    corners = numpy.asarray(points)[numpy.asarray(faces)]
    assert numpy.linalg.det(corners).sum() / 6 == pytest.approx(0.3 * 0.1 * 0.2)
    assert [numpy.asarray(rows).shape for rows in (*nothing, keys)] == [(0, 3), (0, 3), (3, 4)]


def test_observers_hear_events_and_may_fail():
    with whirl.World(ARM) as world:
        events = []
        stop = world["Elbow"].observe("rotation", events.append)
        world["Elbow"]["rotation"] = (1, 0, 0, 1)
        world.advance(0.5)
        stop()
        world["Elbow"]["rotation"] = (1, 0, 0, 2)
        world["Elbow"].observe("rotation_changed", lambda event: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            world.step()
        assert events == [
            (world["Elbow"], "rotation", (1, 0, 0, 1), pytest.approx(1e9 + 1 / 60, abs=1e-6))
        ]


def test_input_reaches_sensors_and_anchors():
    with world_of(
        'DEF Keys KeySensor { } Anchor { url "http://127.0.0.1/next.wrl"'
        " children Shape { geometry Box { } } }"
        'Viewpoint { } Script { url "ecmascript: function initialize() { print(6 * 7); }" }'
    ) as world:
        typed, actions = world["Keys"].record("keyPress"), world["Keys"].record("actionKeyPress")
        world.key("é", True)
        world.key("Home", True)
        world.click((320, 240))
        assert (typed, actions, world.links) == (["é"], [13], ["http://127.0.0.1/next.wrl"])
        assert [(message.level, message.text) for message in world.messages] == [("print", "42")]
        hit = world.pick(320, 240)
        assert (hit.place.type, hit.point, hit.distance) == ("Shape", (0, 0, 1), 9)
        assert world.pick(1, 1) is None


def test_nodes_come_and_go():
    with whirl.World() as world:
        group = world.add("DEF G Group { }")
        world.add("DEF S Shape { geometry Sphere { } }", group)
        world.step()
        shape = world["S"]
        assert group["children"] == [shape.node]
        world.remove(shape)
        world.step()
        with pytest.raises(whirl.StaleError):
            shape.bounds()


def test_a_picture_leaves_the_world_alone(tmp_path):
    with whirl.World(ARM, size=(80, 60)) as world:
        plain, view = world.render(), world.view
        cut = world.render(
            tmp_path / "cut.png", view="iso", ortho=True, section=("y", 1), grid=True
        )
        assert cut != plain == world.render()
        assert world.view.position == pytest.approx(view.position)
        read = subprocess.check_output(["convert", tmp_path / "cut.png", "-depth", "8", "rgba:-"])
        assert read == cut.data and numpy.asarray(cut.pixels).shape == (60, 80, 4)
        assert world.render(background=(1, 0, 0)).pixel(0, 0) == (255, 0, 0, 255)


@pytest.mark.parametrize("view", ["iso", "front", "top", "45,0", "90,30", "45,90"])
def test_a_view_is_framed_and_lit_as_by_the_command(view):
    with whirl.World(ARM, size=(80, 60)) as world:
        picture = world.render(view=view)
    command = [os.environ["WHIRL"], "render", ARM, "--view", view, "--size", "80x60", "-o", "-"]
    png = subprocess.check_output(command)
    drawn = subprocess.check_output(["convert", "-", "-depth", "8", "rgba:-"], input=png)
    assert numpy.abs(numpy.array(list(drawn)) - numpy.array(picture.data)).mean() < 0.1


def test_clips_play_and_are_exported(tmp_path):
    with whirl.World(ARM) as world:
        assert world.clips == [("Wave", 2)]
        world.play("Wave")
        world.advance(1)
        assert world["Hand"].position == pytest.approx((1.8, 0.1, 0), abs=1e-3)
        world.save(tmp_path / "arm.gltf")
    written = json.loads((tmp_path / "arm.gltf").read_text())
    assert [clip["name"] for clip in written["animations"]] == ["Wave"]


def test_a_closed_world_refuses_everything():
    world = whirl.World(ARM)
    elbow = world["Elbow"]
    stop = elbow.observe("rotation", print)
    world.render(size=(8, 8))
    world.close()
    world.close()
    stop()
    for call in world.step, world.render, elbow.bounds, elbow.triangles, lambda: elbow["rotation"]:
        with pytest.raises(whirl.StaleError, match="closed"):
            call()
    assert "gone" in repr(elbow)


def test_a_forgotten_world_is_freed():
    elbow = whirl.World(ARM)["Elbow"]
    elbow.record("rotation")
    gc.collect()
    assert elbow.volume() == pytest.approx(0.024)
    session = weakref.ref(elbow._session)
    del elbow
    gc.collect()
    assert session() is None


BOX = "Shape { geometry Box { } }"
PLAIN_FIELDS = [
    ("Shape { geometry DEF N Cone { @ } }", "bottomRadius", "1", "3"),
    ("Shape { geometry DEF N Extrusion { @ } }", "spine", "[0 0 0, 0 1 0]", "[0 0 0, 1 3 0]"),
    ("Shape { geometry DEF N Disk2D { @ } }", "innerRadius", "0", "0.5"),
    (
        'Shape { geometry Text { string "whirl" fontStyle DEF N FontStyle { @ } } }',
        "family",
        '"SERIF"',
        '"TYPEWRITER"',
    ),
    (f"DEF N LOD {{ @ children [ {BOX} Shape {{ geometry Cone {{ }} }} ] }}", "range", "20", "5"),
    ("DEF N StaticGroup { @ }", "children", "[]", f"[ {BOX} ]"),
    (
        "Shape { geometry Box { } appearance Appearance { texture DEF N PixelTexture { @ "
        "image 2 1 1 0 255 } textureTransform TextureTransform { scale 4 4 } } }",
        "repeatS",
        "TRUE",
        "FALSE",
    ),
    (
        "DEF T Transform { children " + BOX + " } DEF C TimeSensor { loop TRUE } "
        "DEF N Script { initializeOnly SFFloat @ inputOnly SFTime tick outputOnly SFVec3f at "
        'url "ecmascript: function tick() { at = new SFVec3f(x, 0, 0); }" } '
        "ROUTE C.time TO N.tick ROUTE N.at TO T.translation",
        "x",
        "1",
        "2",
    ),
    (
        "Shape { geometry DEF N NurbsPatchSurface { uDimension 3 vDimension 2 vOrder 2 @ "
        "controlPoint Coordinate { point [ 0 0 0, 1 2 0, 2 0 0, 0 3 0, 1 4 0, 2 3 0 ] } } }",
        "uOrder",
        "2",
        "3",
    ),
    (
        "GeoLocation { geoOrigin DEF N GeoOrigin { geoCoords 40 30 0 @ } geoCoords 40 30 0 "
        f"children {BOX} }}",
        "rotateYUp",
        "FALSE",
        "TRUE",
    ),
]


@pytest.mark.parametrize("text, field, before, after", PLAIN_FIELDS)
def test_a_written_field_is_as_if_the_file_had_it(text, field, before, after):
    def pictures(value):
        with world_of("Viewpoint { }" + text.replace("@", f"{field} {value}")) as world:
            first = world.render(size=(60, 60), samples=1)
            world["N"].set_text(field, after)
            world.advance(0.05)
            assert world.messages == []
            return first, world.render(size=(60, 60), samples=1)

    (old, written), (_, loaded) = pictures(before), pictures(after)
    assert old != written == loaded


def test_none_is_refused_as_a_name():
    world = world_of("DEF Part Shape { geometry Box { } }")
    for call in (
        world.find,
        world.play,
        world["Part"].node.text,
        lambda name: world.get(name, "size"),
    ):
        with pytest.raises(whirl.ArgumentError):
            call(None)


def test_a_path_gets_the_nearest_names():
    with pytest.raises(whirl.NotFoundError, match="did you mean Elbow"):
        whirl.World(ARM).find("Shoulder/Elbw")


def test_the_clock_follows_a_recording(tmp_path):
    world = world_of("Shape { geometry Box { } } DEF Timer TimeSensor { loop TRUE }")
    world.save(tmp_path / "out.glb", seconds=0.51, fps=7)
    times = world["Timer"].record("time")
    world.step()
    assert times == [world.now] and world.elapsed == pytest.approx(4 / 7 + 1 / 60, abs=1e-6)
    with pytest.raises(whirl.Error, match="cannot write"):
        world.save(tmp_path / "absent/out.glb", seconds=1, fps=2)
    times.clear()
    world.step()
    assert times == [world.now]


def test_an_orthographic_picture_does_not_end_a_flight():
    world = world_of("Shape { geometry Box { } }")
    world.frame(view="top", seconds=1)
    world.advance(0.3)
    world.render(size=(8, 8), ortho=True)
    world.advance(1)
    assert world.view.position[2] == pytest.approx(0, abs=1e-6)


def test_faces_that_are_given_again_as_their_backs_count_once():
    def volume(*faces):
        both = " ".join(f"{face} -1 {face[::-1]} -1" for face in faces)
        points = "coord Coordinate { point [ 0 0 0, 1 0 0, 0 2 0, 0 0 3 ] }"
        text = f"Shape {{ geometry IndexedFaceSet {{ {points} coordIndex [ {both} ] }} }}"
        return world_of(text).root.volume()

    assert volume("0 2 1", "0 1 3", "0 3 2", "1 2 3") == pytest.approx(1)
    assert volume("0 2 1", "0 1 3", "0 3 2") is None
    assert volume("1 2 3") is None


def test_a_shape_with_no_extent_leaves_a_part_closed():
    line = "coord Coordinate { point [ 0 0 0, 0 0 0, 1 0 0 ] } coordIndex [ 0 1 2 ]"
    world = world_of("Shape { geometry Box { } } Shape { geometry IndexedFaceSet { " + line + "} }")
    assert world.root.volume() == pytest.approx(8)
