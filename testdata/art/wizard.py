"""An animated wizard, posed from the parts in grids/wizard/, with a layer for each."""
from pathlib import Path

import numpy as np

import aseprite

WIDTH, HEIGHT = 44, 52

# Each ramp runs from dark to light. The letters stand for its colours in the grids, and a colour
# with a dash is there only for the light to use.
RAMPS = {
    ".#": "000000 140f22",
    "-bBL-": "201c4c 303280 4452b4 6684dc 9cc0f5",
    "--wWH": "44405c 6e6a8c a4a0b8 d8d4dc fffaf0",
    "--sSN": "54283c 8c4448 cc7860 f0ac84 ffd8ac",
    "--gGY": "4c2c20 80501f b87c28 e8b03c ffe880",
    "-rR-": "481430 80203c c03844 f06858",
    "-oO-": "30181f 54302a 845034 b47c48",
    "cC*": "24a8b0 60ecd8 e4fff8",
}
LETTERS, COLORS = "".join(RAMPS), " ".join(RAMPS.values()).split()
INK = LETTERS.index("#")
GLOWING = [LETTERS.index(letter) for letter in "cC*"]


def part(name, x, y, top=0, bottom=0, outline=True):
    """One part on an empty frame. Its top and bottom rows lean sideways by so many pixels."""
    rows = (Path(__file__).parent / f"grids/wizard/{name}.txt").read_text().split()
    leans = np.rint(np.interp(np.linspace(0, 2, len(rows)), (0, 1, 2), (top, 0, bottom)))
    cel = np.zeros((HEIGHT, WIDTH), np.uint8)
    for v, (row, lean) in enumerate(zip(rows, leans.astype(int))):
        cel[y + v, x + lean : x + lean + len(row)] = [LETTERS.index(letter) for letter in row]
    if outline:
        beside = sum(np.roll(cel > 0, step, axis) for step in (-1, 1) for axis in (0, 1))
        cel[(beside > 0) & (cel == 0)] = INK
    return cel


def pose(bob=0, nod=0, sway=0, stride=-4, lifts=(0, 0), swing=0, carry=0):
    staff = part("staff", 31 + swing, 12 + carry)
    return {
        "far boot": part("boot", 15 - stride, 45 - lifts[0]),
        "near boot": part("boot", 15 + stride, 45 - lifts[1]),
        "staff": staff,
        "staff arm": part("staff_arm", 25 + swing, 29 + bob),
        "robe": part("robe", 7, 27 + bob, bottom=sway),
        "arm": part("arm", 5, 28 + bob, bottom=-2 * swing),
        "head": part("head", 10, 19 + bob + nod, bottom=sway),
        "hat": part("hat", 5, 2 + bob + nod, top=sway),
        "emissive": staff * np.isin(staff, GLOWING),
    }


def step(i):
    bob, sway = ((0, 0), (1, 0), (0, -1), (-1, -1))[i % 4]
    stride = (5, 3, 0, -3, -5, -3, 0, 3)[i]
    lifts = (0, 0, 0, 0, 0, 1, 2, 1)
    return pose(bob, 0, sway, stride, (lifts[i - 4], lifts[i]), round(stride / 4), bob - 2)


def draw(folder):
    idle = [pose(), pose(nod=1), pose(bob=1, sway=-1), pose(sway=-1)]
    walk = [step(i) for i in range(8)]
    aseprite.save(folder / "wizard.aseprite", COLORS, {"idle": (300, idle), "walk": (100, walk)})
