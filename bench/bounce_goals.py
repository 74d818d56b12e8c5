"""Steers seeded throws with `whirl bounce`, plays each result, and prints a table.

doc/bounce.md states the distributions. A goal counts as met only if the world that was written ends
as asked when `whirl run` plays it.
"""

import argparse
import json
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Vector = Sequence[float]
GOAL_SECONDS = 5.0
PLACE_TOLERANCE, UP_TOLERANCE = 0.001, 0.01


@dataclass(frozen=True)
class Goal:
    world: str
    seconds: float
    flags: str
    place: Vector | None = None
    up: Vector | None = None


@dataclass(frozen=True)
class Outcome:
    met: bool
    noticeability: float
    seconds: float
    processor_seconds: float


def words(vector: Vector, between: str = ",") -> str:
    return between.join(f"{part:.6f}" for part in vector)


def shape(geometry: str, color: str) -> str:
    material = f"Appearance {{ material Material {{ diffuseColor {color} }} }}"
    return f"Shape {{ appearance {material} geometry {geometry} }}"


def placed(child: str, place: Vector, more: str = "") -> str:
    return f"Transform {{ translation {words(place, ' ')} {more} children [ {child} ] }}\n"


def block(place: Vector, size: Vector) -> str:
    return placed(shape(f"Box {{ size {words(size, ' ')} }}", "0.4 0.5 0.4"), place)


def body(child: str, place: Vector, rotation: Vector = (0, 1, 0, 0)) -> str:
    return "DEF Thrown " + placed(child, place, f"rotation {words(rotation, ' ')}")


def any_rotation(chance: random.Random) -> Vector:
    x, y, z, w = (chance.gauss(0, 1) for _ in range(4))
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length, 2 * math.atan2(length, w)


def any_spin(chance: random.Random, most: float) -> str:
    return words([chance.uniform(-most, most) for _ in range(3)])


def turned(rotation: Vector, v: Vector) -> Vector:
    """By Rodrigues' formula."""
    k, angle = rotation[:3], rotation[3]
    along = sum(a * b for a, b in zip(k, v, strict=True)) * (1 - math.cos(angle))
    return [
        v[i] * math.cos(angle)
        + (k[i - 2] * v[i - 1] - k[i - 1] * v[i - 2]) * math.sin(angle)
        + k[i] * along
        for i in range(3)
    ]


def ball_into_cup(chance: random.Random) -> Goal:
    x, z = chance.uniform(0.4, 1), chance.uniform(-0.2, 0.2)
    ring = " ".join(
        words((math.cos(i * math.pi / 8), -math.sin(i * math.pi / 8)), " ") for i in range(17)
    )
    cup = (
        f"Extrusion {{ solid FALSE endCap FALSE crossSection [ {ring} ] "
        "spine [ 0 0.002 0, 0 0.12 0 ] scale [ 0.03 0.03, 0.047 0.047 ] }"
    )
    world = (
        block((0, -0.02, 0), (2.4, 0.04, 0.6))
        + placed(shape(cup, "0.9 0.1 0.1"), (x, 0, z))
        + body(shape("Sphere { radius 0.02 }", "1 0.5 0"), (-1, chance.uniform(0.45, 0.7), 0))
    )
    place, velocity = (x, 0.022, z), (chance.uniform(1.6, 2.1), 0, 0)
    flags = f"--restitution 0.85 --velocity {words(velocity)} --land {words(place)}"
    return Goal(world, 5, flags, place)


def die_face_and_place(chance: random.Random) -> Goal:
    die = shape("Box { size 0.016 0.016 0.016 }", "1 1 1")
    world = block((0, -0.01, 0), (0.6, 0.02, 0.4)) + body(
        die, (-0.22, 0.1, 0), any_rotation(chance)
    )
    for side in (-1, 1):
        world += block((0.31 * side, 0.03, 0), (0.02, 0.08, 0.4))
        world += block((0, 0.03, 0.21 * side), (0.6, 0.08, 0.02))
    up = [0.0, 0.0, 0.0]
    up[chance.randrange(3)] = chance.choice((-1, 1))
    place = (chance.uniform(-0.05, 0.2), 0.008, chance.uniform(-0.12, 0.12))
    velocity = (chance.uniform(0.7, 1.2), 0, chance.uniform(-0.2, 0.2))
    flags = f"--velocity {words(velocity)} --spin {any_spin(chance, 20)}"
    return Goal(world, 2, f"{flags} --end-up {words(up)} --rest {words(place)}", place, up)


FLOOR = block((0, -0.05, 0), (12, 0.1, 12))


def coin_side(chance: random.Random) -> Goal:
    coin = shape("Cylinder { radius 0.06 height 0.008 }", "1 0.8 0")
    velocity = (chance.uniform(0.2, 0.8), chance.uniform(1, 2.5), 0)
    spin = (chance.uniform(-3, 3), 0, chance.uniform(-35, -15))
    up = (0, chance.choice((-1, 1)), 0)
    flags = f"--restitution 0.4 --velocity {words(velocity)} --spin {words(spin)}"
    return Goal(FLOOR + body(coin, (-0.6, 0.8, 0)), 4, f"{flags} --end-up {words(up)}", up=up)


def run(whirl: Path, *arguments: str | Path) -> str:
    return subprocess.run([whirl, *arguments], capture_output=True, text=True, check=False).stdout


def write_world(path: Path, text: str) -> Path:
    path.write_text("#VRML V2.0 utf8\n" + text)
    return path


def mesh_upright(whirl: Path, file: Path, folder: Path) -> Callable[[random.Random], Goal]:
    """The mesh is made 20 cm long. Upright is how it settles when it is set down as modelled."""
    copy = Path(shutil.copy(file, folder / f"model{file.suffix}"))
    bounds = json.loads(run(whirl, "info", copy, "--json"))["bounds"]
    ends = list(zip(bounds["min"], bounds["max"], strict=True))
    scale = 0.2 / max(high - low for low, high in ends)
    mesh = placed(
        f'Inline {{ url "{copy.name}" }}',
        [-scale * (low + high) / 2 for low, high in ends],
        f"scale {scale} {scale} {scale}",
    )
    height = scale * (ends[1][1] - ends[1][0]) / 2 + 0.001
    standing = write_world(folder / "standing.wrl", FLOOR + body(mesh, (0, height, 0)))
    report = run(whirl, "bounce", standing, "--body", "Thrown", "--seconds", "9", "--json")
    x, y, z, angle = json.loads(report)["end"]["rotation"]
    up = turned((x, y, z, -angle), (0, 1, 0))

    def draw(chance: random.Random) -> Goal:
        world = FLOOR + body(mesh, (-0.6, chance.uniform(0.5, 0.9), 0), any_rotation(chance))
        velocity = (chance.uniform(0.5, 1.5), chance.uniform(0, 1), 0)
        flags = f"--restitution 0.4 --friction 0.5 --velocity {words(velocity)}"
        return Goal(world, 4, f"{flags} --spin {any_spin(chance, 8)} --end-up {words(up)}", up=up)

    return draw


def ends_as_asked(whirl: Path, directed: Path, goal: Goal) -> bool:
    def last(field: str) -> Vector:
        flags = f"--fps 2 --seconds {goal.seconds + 1} --watch Thrown.{field}".split()
        value = run(whirl, "run", directed, *flags).splitlines()[-1].split(field)[-1]
        return [float(number) for number in re.findall(r"-?\d[\d.]*(?:e[-+]?\d+)?", value)]

    return (not goal.place or math.dist(last("translation"), goal.place) <= PLACE_TOLERANCE) and (
        not goal.up or math.dist(turned(last("rotation"), goal.up), (0, 1, 0)) <= UP_TOLERANCE
    )


def processor_seconds() -> float:
    return os.times().children_user + os.times().children_system


def steer(whirl: Path, goal: Goal, stem: Path, more_flags: str) -> Outcome:
    world = write_world(stem.with_suffix(".wrl"), goal.world)
    directed = stem.with_name(f"{stem.name}-directed.wrl")
    directed.unlink(missing_ok=True)
    flags = f"--body Thrown --seconds {goal.seconds} {goal.flags} {more_flags} --json"
    stem.with_suffix(".flags").write_text(flags)
    began, spent = time.monotonic(), processor_seconds()
    report = json.loads(run(whirl, "bounce", world, *flags.split(), "-o", directed))
    seconds, spent = time.monotonic() - began, processor_seconds() - spent
    met = report["reached"] and ends_as_asked(whirl, directed, goal)
    return Outcome(met, report["noticeability"] if met else math.inf, seconds, spent)


def print_row(name: str, outcomes: list[Outcome]) -> None:
    cells = (
        name,
        f"{sum(o.met for o in outcomes)} of {len(outcomes)}",
        f"{sum(o.met and o.seconds <= GOAL_SECONDS for o in outcomes)}",
        f"{statistics.median(o.noticeability for o in outcomes):.3f}",
        f"{max((o.noticeability for o in outcomes if o.met), default=math.nan):.3f}",
        f"{statistics.median(o.seconds for o in outcomes):.2f}",
        f"{statistics.median(o.processor_seconds for o in outcomes):.2f}",
        f"{max(o.processor_seconds for o in outcomes):.1f}",
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whirl", type=Path)
    parser.add_argument(
        "--mesh", type=Path, default=Path(__file__).parent.parent / "worlds/motion/cow.wrl"
    )
    parser.add_argument("--each", type=int, default=25, help="goals of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=("cup", "die", "coin", "mesh"), action="append")
    parser.add_argument("--keep", type=Path, help="a folder for the worlds; lists each outcome")
    parser.add_argument("--flags", default="", help="more flags for every command")
    given = parser.parse_args()
    whirl = given.whirl.resolve()
    with tempfile.TemporaryDirectory() as temporary:
        folder = given.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        kinds = {
            "cup": ball_into_cup,
            "die": die_face_and_place,
            "coin": coin_side,
            "mesh": mesh_upright(whirl, given.mesh, folder),
        }
        print(
            "| goal | met | within 5 s | noticeability | highest | seconds | processor seconds "
            "| highest |\n" + "| --- " * 8 + "|"
        )
        everything: list[Outcome] = []
        for name in given.only or kinds:
            for number in range(1, given.each + 1):
                goal = kinds[name](random.Random(f"{given.seed} {name} {number}"))
                everything.append(steer(whirl, goal, folder / f"{name}{number}", given.flags))
                if given.keep:
                    print(name, number, everything[-1], flush=True)
            print_row(name, everything[-given.each :])
        print_row("all", everything)


if __name__ == "__main__":
    main()
