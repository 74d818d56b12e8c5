#!/usr/bin/env python3
"""Measures JOIN, LOOP, MIRROR and IN PLACE on real motions, by the kinematics of retargeting.py.

usage: bench/editing.py WHIRL FOLDER [CAPTURES]

FOLDER is as for retargeting.py. Lengths are in percent of a leg, and angles in degrees.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import retargeting as peer
from retargeting import Array

Source = tuple[str, str]  # what GET takes, and the scheme of its joints' names
Figures = Iterator[tuple[str, float]]
OWN_CLIPS = {
    "motion/rigs/Knight.glb": ["Walking_A", "Cheer"],
    "motion/rigs/rigify.gltf": ["Walk_Loop", "Interact"],
}


class Result:
    """The motion `take` that a script makes."""

    def __init__(self, script: str, scheme: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "out.glb")
            peer.run(sys.argv[1], script, out)
            self.data = out.read_bytes()
        _, gltf, clip = peer.open_glb(self.data)
        self.duration: float = max(
            gltf["accessors"][each["input"]]["max"][0] for each in clip["samplers"]
        )
        self.times = np.linspace(0, self.duration, round(self.duration * 30) + 1)
        self.limbs = peer.limb_joints([each.get("name", "") for each in gltf["nodes"]], scheme)

    def at(self, times: Array | list[float]) -> Array:
        return peer.read_glb(self.data, np.array(times))[1][self.limbs]


def headings(joints: Array) -> Array:
    hips = joints[0] - joints[6]
    return np.asarray(np.degrees(np.arctan2(-hips[:, 2], hips[:, 0])))


def pelvis(joints: Array) -> Array:
    return np.asarray((joints[0] + joints[6]) / 2)


def aligned(joints: Array, frame: int) -> Array:
    """As seen from the floor under the pelvis in one frame."""
    turn = peer.turn(1, -headings(joints)[[frame]])[0, :3, :3]
    return np.asarray((joints - pelvis(joints)[frame] * [1, 0, 1]) @ turn.T)


def farthest(a: Array, b: Array, leg: float) -> float:
    return float(100 * np.linalg.norm(a - b, axis=-1).max() / leg)


def join(first: Source, second: Source, seam: float) -> Figures:
    script = f"GET {first[0]} AS a; GET {second[0]} AS b; JOIN a WITH b AS take"
    cut, blended = (Result(script + end, first[1]) for end in (" BLEND 0;", ";"))
    around = blended.at([seam - 1e-3, seam + 1e-3])
    leg = peer.leg_length(around)
    turn = np.diff(headings(cut.at([seam - 1e-3, seam + 1e-3])))[0]
    yield "heading at the seam, unblended", abs((turn + 180) % 360 - 180)
    yield "jump of any joint in 2 ms", farthest(around[:, 0], around[:, 1], leg)
    times = seam + (np.arange(-30, 30) + 0.5) / 30
    plain, joints = cut.at(times), blended.at(times)
    lower = plain[[2, 8], :, 1].min(0)
    yield "floor after less floor before", 100 * abs(lower[:30].min() - lower[30:].min()) / leg
    for ankle, start, end in peer.steps_of(times, plain):
        slide = peer.stray(joints, ankle, start, end) - peer.stray(plain, ankle, start, end)
        lift = (joints - plain)[ankle, start : end + 1, 1].max() / leg
        if start < 30 <= end:
            yield "added slide, foot planted through", max(slide, 0)
        elif lift < 0.02:
            yield "added slide, other steps nearby", max(slide, 0)


def alone(source: Source, original: Result) -> Figures:
    def edited(statements: str) -> Result:
        return Result(f"GET {source[0]} AS take; {statements}", source[1])

    # CMU's captures open with a T pose, which is dropped.
    times = original.times[1:]
    joints = original.at(times)
    leg = peer.leg_length(joints)
    wanted = np.roll(aligned(joints, 0), 6, axis=0) * [-1, 1, 1]
    mirrored = aligned(edited("MIRROR take;").at(times), 0)
    yield "MIRROR: place of any joint", farthest(mirrored, wanted, leg)
    cosines = (peer.directions(mirrored) * peer.directions(wanted)).sum(2)
    yield "MIRROR: direction of any bone", float(np.degrees(np.arccos(min(cosines.min(), 1))))
    yield "MIRROR twice", farthest(edited("MIRROR take; MIRROR take;").at(times), joints, leg)
    looped = edited("LOOP take; DUPLICATE take 2;")
    ends = looped.at([0, looped.duration / 2 - 1e-5])
    yield "LOOP: gap of any joint", farthest(aligned(ends, 0)[:, 0], aligned(ends, 1)[:, 1], leg)
    steps = np.diff(looped.at(looped.duration / 2 + np.arange(-15, 16) / 30), 2, axis=1)
    jerks = np.linalg.norm(steps, axis=2).max(0)
    usual = np.linalg.norm(np.diff(joints, 2, axis=1), axis=2).max()
    yield "LOOP: acceleration there / source's most", float(jerks[14] / usual)
    path = pelvis(edited("IN PLACE take;").at(times))[:, ::2]
    yield "IN PLACE: farthest from the start", farthest(path, path[0], leg)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder = Path(sys.argv[2]).resolve()
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 10
    every = sorted(folder.glob("motion/captures/*.bvh"))
    groups = {
        "captures": [
            (f'"{every[(2 * i + 1) * len(every) // (2 * count)]}"', peer.CAPTURE)
            for i in range(count)
        ],
        "corpus BVH": [
            (f'"{each}"', peer.CMU) for each in sorted(folder.glob("corpus/characters/bvh-*/*.bvh"))
        ],
        "rigs' clips": [
            (f'{clip} FROM "{folder / rig}"', peer.CHARACTERS[rig])
            for rig, clips in OWN_CLIPS.items()
            for clip in clips
        ],
    }
    for name, sources in groups.items():
        figures = defaultdict(list)
        others = groups["corpus BVH" if name == "captures" else "captures"]
        for i, source in enumerate(sources):
            original = Result(f"GET {source[0]} AS take;", source[1])
            for what, figure in alone(source, original):
                figures[what].append(figure)
            for second in (sources[(i + 1) % len(sources)], others[i % len(others)]):
                for what, figure in join(source, second, original.duration):
                    figures[f"JOIN: {what}"].append(figure)
        print(f"{name:48}{'count':>6}{'median':>8}{'worst':>8}", flush=True)
        for what, each in figures.items():
            print(f"  {what:46}{len(each):6}{np.median(each):8.2f}{max(each):8.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
