#!/usr/bin/env python3
"""Measures USE over every pairing of captures and characters, by its own forward kinematics.

usage: bench/retargeting.py WHIRL FOLDER [CAPTURES]

FOLDER holds motion/captures, motion/rigs and corpus. The captures are evenly spaced by name.
"""

import json
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Hip, knee, ankle, shoulder, elbow and wrist, with {} for the side; then the two sides.
HANIM = "{}_hip {}_knee {}_(ankle|talocrural) {}_shoulder {}_elbow {}_(wrist|radiocarpal) l r"
CMU = "{}UpLeg {}Leg {}Foot {}Arm {}ForeArm {}Hand Left Right"
GERMAN = "{}_Oberschenkel {}_Unterschenkel {}_Fu_ {}_Oberarm {}_Unterarm {}_Hand L R"
CAPTURE = "UpperLeg_{} LowerLeg_{} Foot_{} UpperArm_{} LowerArm_{} Hand_{} L R"
CHARACTERS = {
    "motion/rigs/rigify.gltf": "thigh.{} shin.{} foot.{} upper_arm.{} forearm.{} hand.{} L R",
    "motion/rigs/Knight.glb": (
        "upperleg.{} lowerleg.{} ^foot.{} upperarm.{} lowerarm.{} wrist.{} l r"
    ),
    "corpus/characters/collada-seymour/*.dae": (
        "{}_hip {}_knee {}_ankle {}_humerus {}_ulna {}_wrist l r"
    ),
    "corpus/characters/collada-thinmatrix/*.dae": (
        "Upper_Leg.{} Lower_Leg.{} Foot.{} Upper_Arm.{} Lower_Arm.{} Hand.{} L R"
    ),
    "corpus/characters/collada-gazebo/walk.dae": CMU,
    "corpus/characters/bvh-*/*.bvh": CMU,
    "corpus/characters/gltf/cesium_man.gltf": "",
    "corpus/hanim/vrml97/[dn]*.wrl": HANIM,
    "corpus/hanim/vrml97-skinned/boxman/*.wrl": HANIM,
    "corpus/hanim/vrml97-skinned/lil/*.wrl": (
        "{}_Thigh {}_Calf {}_Foot {}_UpperArm {}_Forearm {}_Hand L R"
    ),
    "corpus/hanim/vrml97-skinned/bas_kick/*.wrl": GERMAN,
    "corpus/exporters/3dsmax/Contact/Features/H-Anim/Skinned/bob/*.wrl": GERMAN,
    "corpus/hanim/x3d/[DJKN]*.x3d": HANIM,
    "corpus/hanim/x3d-titania/[BH]*.x3d": HANIM,
}


def turn(axis: int, degrees: Array) -> Array:
    matrices = np.tile(np.eye(4), (len(degrees), 1, 1))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrices[:, a, a] = matrices[:, b, b] = np.cos(np.radians(degrees))
    matrices[:, b, a] = np.sin(np.radians(degrees))
    matrices[:, a, b] = -matrices[:, b, a]
    return matrices


def read_bvh(path: Path) -> tuple[Array, list[str], Array]:
    """The times, the names, and each joint's place in each frame."""
    head, motion = path.read_text().split("MOTION")
    numbers = motion.split()
    values = np.array(numbers[5:], dtype=float).reshape(int(numbers[1]), -1)
    names, places, column = [], [], 0
    stack = [np.tile(np.eye(4), (len(values), 1, 1))]
    for name, offset, channels in re.findall(
        r"(?:ROOT|JOINT|End)\s+(\S+)\s*{\s*OFFSET(.*)(?:\s*CHANNELS\s+\d(.*))?|}", head
    ):
        if not name:
            stack.pop()
            continue
        local = stack[0].copy()
        local[:, :3, 3] = np.array(offset.split(), dtype=float)
        for channel in channels.split():
            axis = "XYZ".index(channel[0])
            if channel.endswith("position"):
                local[:, axis, 3] = values[:, column]
            else:
                local = local @ turn(axis, values[:, column])
            column += 1
        stack.append(stack[-1] @ local)
        names.append(name)
        places.append(stack[-1][:, :3, 3])
    return np.arange(len(values)) * float(numbers[4]), names, np.array(places)


def open_glb(data: bytes) -> tuple[int, dict[str, Any], dict[str, Any]]:
    """The size of the JSON, what it holds, and the animation called `take`."""
    size = struct.unpack_from("<I", data, 12)[0]
    gltf = json.loads(data[20 : 20 + size])
    return size, gltf, next(each for each in gltf["animations"] if "take" in each.get("name", ""))


def read_glb(data: bytes, times: Array) -> tuple[list[dict[str, Any]], Array]:
    """The nodes, and each one's place at each time of that animation."""
    size, gltf, clip = open_glb(data)

    def floats(index: int) -> Array:
        accessor = gltf["accessors"][index]
        start = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start += 28 + size + accessor.get("byteOffset", 0)
        flat = np.frombuffer(data, "<f4", accessor["count"] * width, start)
        return flat.reshape(-1, width).astype(float)

    driven = {}
    for channel in clip["channels"]:
        sampler, target = clip["samplers"][channel["sampler"]], channel["target"]
        keys, values = floats(sampler["input"])[:, 0], floats(sampler["output"])
        if target["path"] == "rotation":
            values[1:] *= np.cumprod(np.sign((values[1:] * values[:-1]).sum(1)))[:, None]
        if target["path"] in ("translation", "rotation", "scale"):
            columns = [np.interp(times, keys, each) for each in values.T]
            driven[target["node"], target["path"]] = np.array(columns).T
    places = np.zeros((len(gltf["nodes"]), len(times), 3))

    def visit(index: int, above: Array) -> None:
        node = gltf["nodes"][index]
        move, quaternion, scale = (
            driven.get((index, key), np.tile(node.get(key, usual), (len(times), 1)))
            for key, usual in (
                ("translation", [0, 0, 0]),
                ("rotation", [0, 0, 0, 1]),
                ("scale", [1, 1, 1]),
            )
        )
        quaternion = quaternion / np.linalg.norm(quaternion, axis=1, keepdims=True)
        local = np.tile(np.eye(4), (len(times), 1, 1))
        for axis, unit in enumerate(np.eye(3)):
            twice = 2 * np.cross(quaternion[:, :3], unit)
            turned = unit + quaternion[:, 3:] * twice + np.cross(quaternion[:, :3], twice)
            local[:, :3, axis] = turned * scale[:, axis : axis + 1]
        local[:, :3, 3] = move
        world = above @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else local)
        places[index] = world[:, :3, 3]
        for child in node.get("children", []):
            visit(child, world)

    for root in gltf["scenes"][0]["nodes"]:
        visit(root, np.tile(np.eye(4), (len(times), 1, 1)))
    return gltf["nodes"], places


def limb_joints(names: list[str], scheme: str) -> list[int]:
    *joints, left, right = scheme.split()
    return [
        next(i for i, name in enumerate(names) if re.search(joint.format(side) + "$", name))
        for side in (left, right)
        for joint in joints
    ]


def cesium_joints(nodes: list[dict[str, Any]]) -> list[int]:
    """Cesium Man's joints have no names; a limb's first is 0.068 or 0.091 to the side."""
    found = []
    for aside in (0.068, 0.091, -0.068, -0.091):
        xs = [node.get("translation", [0])[0] for node in nodes]
        at = next(i for i, x in enumerate(xs) if abs(x - aside) < 0.002)
        hinge = nodes[at]["children"][0]
        found += [at, hinge, nodes[hinge]["children"][0]]
    return found


def directions(joints: Array) -> Array:
    bones = [joints[i + 1] - joints[i] for i in range(11) if i % 3 < 2]
    every = np.array([*bones, joints[3] + joints[9] - joints[0] - joints[6]])
    return np.asarray(every / np.linalg.norm(every, axis=2, keepdims=True))


def worst_angle(source: Array, target: Array) -> float:
    """The 95th percentile of the worst bone, after one turn about the vertical for the clip."""
    a, b = directions(source), directions(target)
    yaw = np.angle(((b[..., 2] + 1j * b[..., 0]) * (a[..., 2] - 1j * a[..., 0])).sum())
    turned = a @ turn(1, np.degrees([yaw]))[0, :3, :3].T
    angles = np.degrees(np.arccos(np.clip((turned * b).sum(2), -1, 1)))
    return float(np.percentile(angles, 95, axis=1).max())


def leg_length(joints: Array) -> float:
    return float(np.linalg.norm(np.diff(joints[:3, 0], axis=0), axis=1).sum())


def steps_of(times: Array, source: Array) -> list[tuple[int, int, int]]:
    """The ankle, first frame and last frame of each 0.1 s or more in which one is low and slow."""
    found = []
    for ankle in (2, 8):
        path = source[ankle] / leg_length(source)
        speed = np.linalg.norm(np.diff(path, axis=0), axis=1) / np.diff(times)
        still = (speed < 0.2) & (path[1:, 1] < path[:, 1].min() + 0.1)
        edges = np.flatnonzero(np.diff(np.concatenate([[0], still, [0]])))
        for first, last in edges.reshape(-1, 2):
            if times[last] - times[first] > 0.099:
                found.append((ankle, first, last))
    return found


def stray(joints: Array, ankle: int, first: int, last: int) -> float:
    """The farthest that an ankle gets over the ground, in percent of a leg."""
    ground = joints[ankle, first : last + 1, ::2]
    return float(100 * np.linalg.norm(ground - ground[0], axis=1).max() / leg_length(joints))


def run(whirl: str, script: str, out: Path) -> None:
    command = [whirl, "motion", "run", "-", "-o", str(out)]
    subprocess.run(command, input=script, text=True, capture_output=True, check=True)


def measure(whirl: str, capture: Path, character: Path, scheme: str) -> tuple[float, list[float]]:
    times, names, places = read_bvh(capture)
    source = places[limb_joints(names, CAPTURE)]
    name = character.stem if character.suffix != ".dae" else "figure"
    model = f'INSERT "{name}" FROM "{character}" AS hero;'
    script = f'{model} GET "{capture}" AS take; USE take TO hero;'
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.glb")
        run(whirl, script, out)
        nodes, places = read_glb(out.read_bytes(), times)
    names = [node.get("name", "") for node in nodes]
    target = places[limb_joints(names, scheme) if scheme else cesium_joints(nodes)]
    return worst_angle(source, target), [stray(target, *step) for step in steps_of(times, source)]


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    whirl, folder = sys.argv[1], Path(sys.argv[2]).resolve()
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 10
    every = sorted(folder.glob("motion/captures/*.bvh"))
    captures = [every[(2 * i + 1) * len(every) // (2 * count)] for i in range(count)]
    good = True
    for pattern, scheme in CHARACTERS.items():
        for character in sorted(folder.glob(pattern)):
            try:
                results = [measure(whirl, each, character, scheme) for each in captures]
            except (subprocess.CalledProcessError, StopIteration, KeyError) as error:
                print(character.name, "not measured:", getattr(error, "stderr", repr(error))[-200:])
                good = False
                continue
            angle = max(each for each, _ in results)
            steps = [step for _, each in results for step in each]
            slide = max(steps, default=0)
            good = good and angle <= 10 and slide <= 1
            print(f"{character.name:40}{angle:5.1f} deg{slide:6.2f}% in {len(steps)} steps")
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
