#!/usr/bin/env python3
"""Measures `motion find --like` and `motion make --speed` on real captures and characters.

usage: bench/motion_search.py WHIRL FOLDER [PART...]

FOLDER holds motion/captures, motion/rigs and corpus. A capture's action is its name up to the first
underscore. The parts are tuning, actions, rigs, corpus, retargeted and speed; all by default.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from retargeting import (
    CHARACTERS,
    cesium_joints,
    limb_joints,
    read_bvh,
    read_glb,
)

RIGS = ("motion/rigs/rigify.gltf", "motion/rigs/Knight.glb")
# Model-labelled, by the clips' names: the Rigify mannequin's and the Knight's for one action.
SHARED_ACTIONS = {
    "^Walk(_Formal)?_Loop": "^Walking_[ABC]$",
    "^(Jog|Sprint)": "^Running_[AB]",
    "^Idle_Loop": "^(Unarmed_)?Idle$",
    "^Death01": "^Death_[AB]$",
    "^Hit_": "^Hit_",
    "^Jump_": "^Jump_",
    "^Punch_(Cross|Jab)": "Punch",
    "^Sitting_Enter": "^Sit_Chair_Down",
    "^Sitting_Exit": "^Sit_Chair_StandUp",
    "^Sitting_(Idle|Talking)": "^Sit_Chair_(Idle|Pose)",
    "^Sword_Attack$": "[Hd]_Melee_Attack",
    "^A_TPose": "^T.Pose",
}


class Library:
    def __init__(self, whirl: str, path: Path, files: list[Path]) -> None:
        self.whirl, self.path = whirl, path
        added = json.loads(self.run("add", "--json", *map(str, files)))
        self.motions = [each for each in added if each["kind"] == "motion"]

    def run(self, *words: str, script: str = "") -> str:
        command = [self.whirl, "motion", *words, "--db", str(self.path)]
        return subprocess.run(
            command, input=script, text=True, capture_output=True, check=True
        ).stdout

    def like(self, example: object) -> list[dict[str, Any]]:
        found = self.run("find", f"--like={example}", "--json", "--top=0", "--threshold=0")
        return list(json.loads(found))


def action(name: str) -> str:
    return name.split("_", maxsplit=1)[0]


def tally(title: str, results: list[tuple[bool, str]]) -> float:
    right = sum(good for good, _ in results)
    print(f"{title}: {right} of {len(results)}")
    print("".join(f"    {note}\n" for good, note in results if not good), end="")
    return right / len(results)


def nearest_others(library: Library) -> list[tuple[bool, str]]:
    """A hit counts only if the default threshold would show it."""
    results, scores = [], {}
    for motion in library.motions:
        name = motion["name"]
        hits = [each for each in library.like(name) if each["name"] != name]
        scores[name] = hits
        note = f"{name} finds {hits[0]['name']} at {hits[0]['score']:.2f}"
        results.append((action(name) == action(hits[0]["name"]) and hits[0]["score"] >= 0.5, note))
    nearest = np.percentile([hits[0]["score"] for hits in scores.values()], [0, 10, 50])
    print(
        "the nearest's score: least {:.2f}, 10th percentile {:.2f}, median {:.2f}".format(*nearest)
    )
    for other in ("walk", "walk-left", "walk-back", "run"):
        walks = [hit for name in scores if action(name) == "walk" for hit in scores[name]]
        some = [hit["score"] for hit in walks if action(hit["name"]) == other]
        print(f"walk against {other}: median {np.median(some):.2f}, most {max(some):.2f}")
    return results


def compare_rigs(library: Library) -> None:
    results = []
    for patterns in SHARED_ACTIONS.items():
        for side in (0, 1):
            for motion in library.motions:
                own = motion["source"].endswith(RIGS[side])
                if own and re.search(patterns[side], motion["name"]):
                    hits = library.like(f"#{motion['id']}")
                    name = next(each["name"] for each in hits if each["scene"] != motion["scene"])
                    good = bool(re.search(patterns[1 - side], name))
                    results.append((good, f"{motion['name']} finds {name}"))
    tally("the other rig's nearest clip shows the same action", results)


def find_sources(library: Library, folder: Path, captures: list[Path]) -> None:
    results = []
    for i, capture in enumerate(captures):
        rig, out = folder / RIGS[i % 2], library.path.with_name("retargeted.bvh")
        script = f'INSERT "{rig.stem}" FROM "{rig}" AS hero; GET "{capture}" AS take;'
        library.run("run", "-", "-o", str(out), script=script + "USE take TO hero;")
        name = library.like(out)[0]["name"]
        results.append((name == capture.stem, f"{capture.stem} on {rig.stem} finds {name}"))
    tally("a retargeted capture finds its source", results)


def check_speeds(library: Library, folder: Path, captures: list[Path]) -> bool:
    """The hips' straight way from the first frame to the last, over the time that it takes."""
    good = True
    for pattern in (*RIGS, "corpus/characters/gltf/cesium_man.gltf"):
        model, scheme = folder / pattern, CHARACTERS[pattern]
        library.run("add", str(model), "--kind=model", f"--type={model.stem}")
        speeds = []
        for capture in captures:
            out = library.path.with_name("made.glb")
            library.run("tag", capture.stem, "--type=take")
            wanted = (f"--name={capture.stem}", "--speed=1.4", "--weight=speed=0")
            made = library.run("make", f"--model=type={model.stem}", *wanted, "-o", str(out))
            factor = re.search(r"SPEED take (.*);", made)
            duration = read_bvh(capture)[0][-1] / (float(factor[1]) if factor else 1)
            nodes, places = read_glb(out.read_bytes(), np.array([0, duration]))
            names = [node.get("name", "") for node in nodes]
            joints = places[limb_joints(names, scheme) if scheme else cesium_joints(nodes)]
            hips = (joints[0] + joints[6]) / 2
            speeds.append(float(np.linalg.norm((hips[1] - hips[0])[::2]) / duration))
        print(f"{model.name} at --speed 1.4:", *(f"{each:.3f}" for each in speeds))
        good = good and all(abs(each / 1.4 - 1) < 0.05 for each in speeds)
    return good


def check_treadmill(library: Library, captures: list[Path]) -> None:
    """Takes the hips' steady travel out of each capture, and sees whether the feet tell it."""
    ratios, results = [], []
    for capture in captures:
        head, motion = capture.read_text().split("MOTION")
        words = motion.split()
        values = np.array(words[5:], dtype=float).reshape(int(words[1]), -1)
        times, names, places = read_bvh(capture)
        hips = places[names.index("Hips")]
        velocity = (hips[-1] - hips[0]) * [1, 0, 1] / times[-1]
        values[:, :3] -= np.outer(times, velocity)
        path = library.path.with_name(f"still-{capture.name}")
        np.savetxt(
            path, values, header=head + "MOTION" + "\n".join(motion.split("\n")[:3]), comments=""
        )
        still = Library(library.whirl, path.with_suffix(".db"), [path]).motions[0]
        ratios.append(100 * still["speed"] / np.linalg.norm(velocity))
        name = library.like(path)[0]["name"]
        results.append((name == capture.stem, f"{path.name} finds {name}"))
    print("speed in place, over the true one:", *(f"{each:.2f}" for each in ratios))
    tally("a capture in place finds its source", results)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    whirl, folder = sys.argv[1], Path(sys.argv[2]).resolve()
    parts = sys.argv[3:] or ["tuning", "actions", "rigs", "corpus", "retargeted", "speed"]
    captures = sorted(folder.glob("motion/captures/*.bvh"))
    good = True
    with tempfile.TemporaryDirectory() as scratch:
        if "tuning" in parts:
            half = Library(whirl, Path(scratch, "half.db"), captures[::2])
            tally("the tuning half, among itself", nearest_others(half))
        if "rigs" in parts:
            compare_rigs(Library(whirl, Path(scratch, "rigs.db"), [folder / rig for rig in RIGS]))
        if set(parts) <= {"tuning", "rigs"}:
            return 0
        library = Library(whirl, Path(scratch, "all.db"), captures)
        if "actions" in parts:
            results = nearest_others(library)
            tally("the tuning half, among all", results[::2])
            tally("the other half, among all", results[1::2])
            good = sum(right for right, _ in results) >= 0.85 * len(results)
        for path in sorted(folder.glob("corpus/characters/bvh-*/*.bvh")) * ("corpus" in parts):
            print(
                path.name, *(f"{hit['name']} {hit['score']:.2f}" for hit in library.like(path)[:3])
            )
        if "retargeted" in parts:
            find_sources(library, folder, captures[1::4])
        if "speed" in parts:
            pattern = "(walk|run|dash|walk-left|walk-back)_(normal|old)"
            straight = [each for each in captures if re.match(pattern, each.name)]
            check_treadmill(library, straight)
            good = check_speeds(library, folder, straight) and good
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
