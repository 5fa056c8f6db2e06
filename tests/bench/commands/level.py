"""A 4096x4096 Tiled map, drawn and then lit, beside Tiled's own tmxrasterizer only drawing it."""

import json
import os
import shutil
from pathlib import Path

import numpy
from PIL import Image

from timing import figure, heading, peak_megabytes, race, row

CELLS, TILE = 256, 16
CITY = Path(os.environ.get("CORPUS", "")) / "levels/tiled/excalibur_city/assets"
OWN_ART = Path(__file__).parents[3] / "testdata/dungeon/dungeon.png"


def write_tile_set():
    found = sorted(CITY.glob("*/tilemap_packed.png"))
    shutil.copy(found[0] if found else OWN_ART, "tiles.png")
    alpha = numpy.asarray(Image.open("tiles.png").convert("RGBA"))[..., 3]
    rows, columns = alpha.shape[0] // TILE, alpha.shape[1] // TILE
    tiles = alpha[:rows * TILE, :columns * TILE].reshape(rows, TILE, columns, TILE)
    return numpy.flatnonzero(tiles.min((1, 3)) == 255) + 1, numpy.arange(rows * columns) + 1


def layer(name, cells):
    text = ",".join(map(str, cells.ravel()))
    return (f'<layer name="{name}" width="{CELLS}" height="{CELLS}">'
            f'<data encoding="csv">{text}</data></layer>')


def write_level():
    """Patches of ground, props on a fifth of the cells, rooms with doors, and 500 torches."""
    random = numpy.random.default_rng(1)
    opaque, every = write_tile_set()
    ground = random.choice(opaque, (CELLS // 8, CELLS // 8)).repeat(8, 0).repeat(8, 1)
    flips = random.integers(0, 8, ground.shape) << 29
    props = (random.choice(every, ground.shape) | flips) * (random.random(ground.shape) < 0.2)
    y, x = numpy.indices(ground.shape) % 12
    walls = opaque[0] * (((x == 0) & (y % 6 != 3)) | ((y == 0) & (x % 6 != 3)))
    cells = random.integers(0, CELLS // 12, (500, 2)) * 12 + random.integers(2, 11, (500, 2))
    torches = "".join(f'<object type="Torch" x="{x}" y="{y}"/>' for x, y in cells * TILE)
    Path("map.tmx").write_text(
        f'<map orientation="orthogonal" width="{CELLS}" height="{CELLS}" tilewidth="{TILE}" '
        f'tileheight="{TILE}"><tileset firstgid="1" tilewidth="{TILE}" tileheight="{TILE}">'
        f'<image source="tiles.png"/></tileset>{layer("Ground", ground)}{layer("Props", props)}'
        f'{layer("Walls", walls)}<objectgroup visible="0">{torches}</objectgroup></map>')
    torch = {"radius": 128, "color": "#ffb070", "shadows": True}
    Path("night.json").write_text(json.dumps({
        "ambient": "#202838", "level": {"walls": ["Walls"], "lights": {"Torch": torch}}}))


def main():
    write_level()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_LOGGING_RULES"] = "*=false"
    jobs = {"Drawn": "wick export map.tmx --threads 2 -o drawn.png",
            "With 500 wall-shadowed lights": "wick bake night.json map.tmx --threads 2 -o lit.png"}
    peer, *times = race(["tmxrasterizer --no-smoothing map.tmx peer.png", *jobs.values()], 5)
    drawn, expected = (numpy.asarray(Image.open(name).convert("RGBA"))
                       for name in ("drawn.png", "peer.png"))
    assert numpy.array_equal(drawn, expected), "wick and tmxrasterizer draw different pictures"
    heading("4096x4096 Tiled map", "wick, ms", "tmxrasterizer, ms", "Speed", "MB")
    for (name, line), time in zip(jobs.items(), times):
        row(name, figure(time), figure(peer), f"{peer / time:.1f}x", f"{peak_megabytes(line):.0f}")


if __name__ == "__main__":
    main()
