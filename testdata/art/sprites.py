"""Pixel art from the text in grids/: a hex digit is an EGA colour, and a dot is transparent."""
from pathlib import Path

import numpy as np
from PIL import Image

EGA = (
    "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aa5500 aaaaaa "
    "555555 5555ff 55ff55 55ffff ff5555 ff55ff ffff55 ffffff"
)
INKS = {f"{i:X}": (*bytes.fromhex(color), 255) for i, color in enumerate(EGA.split())}
INKS["."] = (0, 0, 0, 0)


def draw(folder):
    for grid in Path(__file__).with_name("grids").glob("*.txt"):
        pixels = np.array(
            [[INKS[ink] for ink in row] for row in grid.read_text().split()], np.uint8
        )
        Image.fromarray(pixels).save(folder / f"{grid.stem}.png", optimize=True)
