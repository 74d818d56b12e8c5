"""Times a drag of a resting die's end in the window of `whirl bounce --edit`.

Each time runs from a move of the pointer to the first change of the screen's pixels at the die.
A drag of the camera, which solves nothing, is timed beside it. Run it on an X display of its own:
xvfb-run -s "-screen 0 1280x800x24" python3 bench/bounce_drag.py WHIRL
"""

import argparse
import ctypes
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bounce_goals import die_face_and_place, write_world

MOVES, STEP, PATCH = 100, 6, 24
PATIENCE = 20.0
VIEWPOINT = "Viewpoint { position 0 0.4 0.6 orientation 1 0 0 -0.6 }\n"


class Screen:
    """Through Xlib, since starting a program takes longer than a frame."""

    def __init__(self) -> None:
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        for function in (self.x11.XOpenDisplay, self.x11.XGetImage):
            function.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(None))
        if not self.display:
            raise SystemExit("there is no X display")
        self.root = ctypes.c_ulong(self.x11.XDefaultRootWindow(self.display))

    def move(self, x: int, y: int) -> None:
        self.xtest.XTestFakeMotionEvent(self.display, -1, x, y, ctypes.c_ulong(0))
        self.x11.XFlush(self.display)

    def set_button(self, down: bool) -> None:
        self.xtest.XTestFakeButtonEvent(self.display, 1, down, ctypes.c_ulong(0))
        self.x11.XFlush(self.display)

    def pixels(self, x: int, y: int) -> list[int]:
        """A row, to either side of a point."""
        planes, z_pixmap = ctypes.c_ulong(0xFFFFFF), 2
        image = ctypes.c_void_p(
            self.x11.XGetImage(
                self.display, self.root, x - PATCH, y, 2 * PATCH, 1, planes, z_pixmap
            )
        )
        row = [self.x11.XGetPixel(image, i, 0) for i in range(2 * PATCH)]
        self.x11.XDestroyImage(image)
        return row


def end_handle(widgets: Path) -> tuple[int, int]:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for line in widgets.read_text().splitlines() if widgets.exists() else []:
            if line.endswith("\tEnd handle"):
                x, y, width, height = map(int, line.split("\t")[:4])
                return x + width // 2, y + height // 2
        time.sleep(0.1)
    raise SystemExit("the editor did not open")


def time_moves(screen: Screen, x: int, y: int, below: int) -> list[float]:
    """Watches the handle at x, y while the pointer drags so many pixels below it."""
    screen.move(x, y + below)
    screen.set_button(True)
    times = []
    for number in range(MOVES):
        time.sleep(0.1)
        before, began = screen.pixels(x, y), time.monotonic()
        screen.move(x + (STEP if number % 2 else -STEP), y + below)
        while screen.pixels(x, y) == before:
            if time.monotonic() > began + PATIENCE:
                raise SystemExit("the window did not follow")
            time.sleep(0.0005)
        times.append(1e3 * (time.monotonic() - began))
    screen.set_button(False)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whirl", type=Path)
    parser.add_argument(
        "--flags", default="--size 1280x800 --samples 1", help="the window must fill the screen"
    )
    given = parser.parse_args()
    screen = Screen()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        tray = die_face_and_place(random.Random(1)).world
        world = write_world(folder / "die.wrl", VIEWPOINT + tray)
        flags = f"--body Thrown --seconds 2 --velocity 1,0,0.1 --spin 10,5,-20 {given.flags}"
        command = [given.whirl, "bounce", world, *flags.split(), "--edit", "-o", folder / "out.wrl"]
        places = {"WHIRL_WIDGET_MAP": str(folder / "widgets"), "XDG_STATE_HOME": temporary}
        with subprocess.Popen(command, env=os.environ | places) as editor:
            try:
                end_handle(folder / "widgets")
                time.sleep(1)
                x, y = end_handle(folder / "widgets")
                camera = time_moves(screen, x, y, 90)
                time.sleep(1)
                end = time_moves(screen, *end_handle(folder / "widgets"), 0)
            finally:
                editor.kill()
    for name, times in (("the end", end), ("the camera", camera)):
        tenths = statistics.quantiles(times, n=10)
        print(f"{name}: median {tenths[4]:.1f} ms, nine in ten within {tenths[8]:.1f} ms")


if __name__ == "__main__":
    main()
