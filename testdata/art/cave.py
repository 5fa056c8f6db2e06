"""A hillside cut open, painted over the tiles of cave.json: a crypt, a sinkhole, a mine, lava."""
import json

import numpy as np

from canvas import DULL, Canvas, join, mix, ramp, rgb, rounded
from props import bone, chipped, iron, leaf, skull, stone

TILE = 8
FRONT = 3  # The height of solid ground, in front of the cave's back wall.
PANES = {"r": "#ff5060", "y": "#ffe050", "b": "#58a0ff"}


def tiles_of(c, rows, kinds):
    grid = np.array([[mark in kinds for mark in row] for row in rows], np.float32)
    return np.kron(grid, np.ones((TILE * c.samples,) * 2, np.float32))


def shade(color, factor):
    return (rgb(color) if isinstance(color, str) else color) * factor[..., None]


def sky(c):
    color = mix("#5aa0e0", "#d8e8e0", c.y / 42)
    clouds = c.noise(36, 9, octaves=3) - abs(c.y - 11) / 14
    color = mix(color, "#f8f8f0", 0.85 * ramp(clouds, 0.15, 0.3))
    for level, size, tint in ((25, 34, "#94b4cc"), (35, 44, "#6c9c94")):
        color = mix(color, tint, ramp(c.y - level + 5 * c.noise(size, 999, octaves=3), 0, 1))
    c.paint(c.x, color, 0, DULL)


def back_wall(c, rock):
    facet, depth, lot = c.facets(15, 0.14)
    color = shade(mix("#8c8884", "#7c8490", lot), 0.8 + 0.1 * ramp(depth, 0, 1.2) + 0.06 * c.blotch)
    color = shade(color, 0.3 + 0.7 * ramp(rock, 1, -4.6))
    below = c.y - 43 - 1.5 * c.blotch
    color = mix(color, shade("#5c4028", 1 + 0.15 * c.grain), ramp(below + 3 * c.grain, 16, 10))
    color = mix(color, "#4c843c", ramp(below + c.grain, 3.5, 2.5))
    c.paint(below, color, 1.5 + facet + np.minimum(depth, 1.5) * 0.25, DULL)


def crypt(c):
    for row, top in enumerate(range(48, 120, 6)):
        for left in range(8 - row % 2 * 6, 142, 12):
            stone(
                c,
                chipped(c, left + 0.3, top + 0.3, left + 11.7, top + 5.7, 1.5),
                1,
                ("#d0ccc8", "#c4c4c4"),
                0.35,
                0.1,
            )
    for x in (32, 80, 128):
        part = c.near(x, 90, 16, 32)
        niche = np.minimum(
            join(
                np.minimum(part.disc(x - 9, 88, 19), part.disc(x + 9, 88, 19)),
                part.box(x - 10, 86, x + 10, 130),
            ),
            130 - part.y,
        )
        part.paint(niche + 2.2, "#d0ccc4", 2.5 + rounded(niche + 2.2, 1), DULL)
        part.paint(niche, "#68646c", 0.5, DULL)
        robe = join(part.line([(x, 94), (x, 113)], (4.2, 3.4, 5)), part.disc(x, 86, 3.4, 1.2))
        part.paint(
            robe, "#f0ece4", 2 + rounded(robe, 3) + 0.3 * np.sin(part.x * 2.2) * (part.y > 98), DULL
        )
        part.carve(part.disc(x, 87, 1.6, 1.2), 1.5)
        part.carve(
            join(
                part.line([(x, 95), (x, 111)], 0.5), part.line([(x - 2.5, 98), (x + 2.5, 98)], 0.5)
            ),
            0.3,
            0.5,
        )
        stone(c, chipped(c, x - 7, 114, x + 7, 120, 1.5), 3, ("#d0ccc4",), 0.5)
    for x in (56, 104):
        part = c.near(x, 96, 9, 26)
        shaft = 4 - abs(part.x - x)
        part.paint(
            shaft,
            shade("#d8d4cc", 0.92 + 0.08 * np.cos((part.x - x) * 3)),
            3 + rounded(shaft, 4),
            DULL,
        )
        for y in (72, 116):
            stone(c, chipped(c, x - 6.5, y, x + 6.5, y + 4, 1.5), 5, ("#d8d4cc",), 0.6)


def ground(c, shape, soil):
    facet, depth, lot = c.facets(9, 0.25)
    strata = 0.5 + 0.5 * np.sin((c.y + 0.12 * c.x + 4 * c.blotch) * 0.2)
    rock = shade(
        mix("#a08c78", "#8a8890", strata), (0.55 + 0.45 * ramp(depth, 0, 1)) * (0.85 + 0.3 * lot)
    )
    earth = shade("#8a5c38", 0.9 + 0.12 * c.grain + 0.25 * (lot > 0.8) * ramp(depth, 1, 1.6))
    color = mix(rock, earth, ramp(soil + 0.07 * c.blotch, 0.1, 0.16))
    color = mix(color, "#e0d0b8", 0.55 * ramp(shape, 2.6, 0.8) * (soil < 0.1))
    c.paint(
        shape,
        color,
        FRONT
        + 0.6 * rounded(shape, 2.5) * (soil < 0.3)
        + 0.7 * facet
        + 0.7 * np.minimum(depth, 1.5),
        DULL,
    )


def edge_below(c, shape, x, y, step=1):
    """The first y of solid ground, going down from a point, or up if `step` is -1."""
    column = shape[int(y * c.samples) :: step, int(x * c.samples)]
    return y + step * np.argmax(column > 0) / c.samples


def spike(canvas, x, y, length, z):
    c = canvas.near(x, y, 8, abs(length) + 3)
    shape = (
        c.line([(x, y), (x, y + length / 3), (x + 0.5, y + length)], (3.6, 1.8, 0.3))
        + 0.3 * c.grain
    )
    c.paint(shape, shade("#c0b4a4", 1 + 0.1 * c.blotch), z + rounded(shape, 3), DULL)


def fir(canvas, x, y, tall):
    c = canvas.near(x, y - tall / 2, tall)
    c.paint(c.line([(x, y + 1), (x, y - tall / 2)], 1), "#5a3c28", 1, DULL)
    for tier in np.linspace(0.15, 0.7, 4):
        base, half = y - tall * tier, tall * 0.34 * (1.05 - tier)
        boughs = (
            c.polygon([(x - half, base), (x, base - tall * 0.36), (x + half, base)]) + 0.5 * c.grain
        )
        c.paint(boughs, mix("#58964c", "#24543c", ramp(c.x - x + 2 * c.grain, -3, 2)), 1, DULL)


def pools(c):
    ripples = ramp(c.noise(9, 1.3), 0.4, 0.7) * ramp(c.y, 150, 135) + ramp(c.y, 137, 135)
    water = mix(mix("#58d0e0", "#2878b8", (c.y - 135) / 22), "#e8ffff", 0.7 * ripples)
    c.paint(c.box(165, 135, 240, 165), water, 2, DULL)
    heat = ramp(c.y + 3 * c.noise(8, 2), 167, 158)
    c.paint(
        c.box(20, 159 + 0.5 * np.sin(c.x / 3), 140, 172), mix("#c84818", "#ffffa0", heat), 2, DULL
    )


def ruins(c):
    """What is left of the chapel over the crypt."""
    for x, courses in ((12, 5), (56, 3), (104, 6), (148, 2)):
        for course in range(courses):
            half, base = 4.5 if course == 0 else 3.2, 40 - course * 5
            top = base - (5 if course < courses - 1 else 3.5)
            stone(c, chipped(c, x - half, top, x + half, base, 1.6), 0, ("#7c7468", "#6c6c68"), 0.4)
        for _ in range(7):
            leaf(
                c,
                x + c.between(-5, 5),
                c.between(34, 41),
                c.between(-2.6, -0.5),
                4,
                1,
                c.pick("#58a040", "#3c7c34"),
            )


def crystal(canvas, x, y, angle, length, color, glow):
    c = canvas.near(x, y, length + 3)
    along, across = np.array([np.cos(angle), np.sin(angle)]), np.array(
        [-np.sin(angle), np.cos(angle)]
    )
    outline = [(0, -0.1), (0.72, -0.17), (1, 0), (0.72, 0.17), (0, 0.1)]
    shape = c.polygon([(x, y) + length * (u * along + v * across) for u, v in outline])
    side = ramp((c.x - x) * across[0] + (c.y - y) * across[1], -0.3, 0.3)
    bright = (0.5 + 0.5 * side) * (0.35 + 0.65 * np.hypot(c.x - x, c.y - y) / length)
    c.paint(shape + 0.2, shade(color, 0.5 + 0.5 * bright), FRONT + shape, DULL, shade(glow, bright))


def mine(c, rock):
    floor = edge_below(c, rock, 276, 110)
    part = c.near(276, 105, 26, 30)
    beams = join(
        part.box(260, 96, 264, floor + 1),
        part.box(288, 96, 292, floor + 1),
        part.box(256, 93, 296, 98),
        part.line([(263, 106), (271, 97)], 1.3),
        part.line([(289, 106), (281, 97)], 1.3),
    )
    part.paint(beams, shade("#b07c48", 1 + 0.12 * part.grain), 2.5 + rounded(beams, 1.2), DULL)
    iron(
        part,
        join(
            part.line([(276, 98), (276, 110)], 0.5),
            part.polygon([(272, 112), (276, 108), (280, 112)]),
            part.box(272, 112, 280, 120),
        ),
        2,
    )
    part.paint(part.box(273.5, 112.5, 278.5, 118.5), "#fff4c8", 3, DULL)
    skull(c, 270, floor - 4, 3, 2.5)
    bone(c, (277, floor - 1), (284, floor - 2), 2.5, 0.7)


def ore(c, rock):
    """Veins and crystals that are dull by day, and shine under ultraviolet."""
    seam = ramp(c.disc(342, 112, 75), 0, 20) * (rock > 1)
    _, depth, lot = c.facets(4.5, 0)
    nuggets = ramp(depth, 0.3, 0.8) * (abs(c.noise(26, 16)) < 0.3) * (lot > 0.45)
    veins = nuggets * lot * seam
    c.stain("#647880", veins)
    c.glow += shade("#10ffe0", veins)
    for x, step in ((300, -1), (322, -1), (362, -1), (376, -1), (312, 1), (368, 1), (378, 1)):
        y = edge_below(c, rock, x, 112, step) + 2 * step
        for turn, length in ((-0.7, 8), (0.6, 9), (0, 13)):
            crystal(
                c,
                x + 2 * turn,
                y,
                step * (turn * step - 1.57),
                length * c.between(0.8, 1.15),
                "#587078",
                "#08e0c0",
            )
    y = edge_below(c, rock, 342, 112) + 2
    for turn, length in ((-0.9, 17), (0.85, 19), (-0.42, 28), (0.4, 25), (-0.04, 40), (0.25, 13)):
        crystal(c, 342 + 5 * turn, y, turn - 1.57, length, "#c0a0ff", "#6030a0")


def greenery(c, rock, open_air):
    turf = np.minimum(
        rock + 1 + 1.2 * c.noise(1.2, 30), (open_air - 0.13 - 0.05 * c.noise(2, 30)) * 30
    )
    c.paint(
        np.minimum(turf, 50 - c.y),
        mix("#3c7c34", "#8cc44c", ramp(open_air, 0.2, 0.5)),
        3 * ramp(open_air, 0.7, 0.1),
        DULL,
    )
    for x, length in ((175, 40), (180, 20), (203, 28), (208, 52)):
        for i, (u, v) in enumerate(c.wander(x, 48, 1.57, length, length // 2, 0.6)):
            leaf(c, u, v, 1.57 + (-1) ** i * 0.9, 4.2, 2, c.pick("#58a040", "#78b848"))


def glazing(c, rows):
    for mark, color in PANES.items():
        _, depth, lot = c.facets(5, 0)
        glass = mix("#202028", mix(color, "#ffffff", lot * 0.45), ramp(depth, 0.15, 0.55))
        c.paint(tiles_of(c, rows, mark), glass, 1, DULL)
    for y, row in enumerate(rows):
        for x in (x for x, mark in enumerate(row) if mark == "="):
            left, top = x * TILE, y * TILE
            c.near(left + 4, top + 4, 4).paint(
                np.ones((TILE * c.samples,) * 2), "#403c3c", FRONT, DULL
            )
            stone(
                c,
                chipped(c, left + 0.3, top + 0.3, left + 7.7, top + 7.7, 1.5),
                FRONT,
                ("#888078", "#7c7874"),
                0.6,
            )


def draw(folder):
    rows = json.loads((folder / "cave.json").read_text())["tiles"]["map"]
    c = Canvas(len(rows[0]) * TILE, len(rows) * TILE, seed=8)
    rock = (c.blur(tiles_of(c, rows, "#=ryb"), 3.5) - 0.5) * 9 + 0.9 * c.noise(7, octaves=2)
    rock = np.where((c.x < 152) & (c.y < 128), (tiles_of(c, rows, "#") - 0.5) * 9, rock)
    outdoors = tiles_of(c, rows, " ")
    sky(c)
    for x, tall in (
        (165, 20),
        (228, 27),
        (243, 19),
        (262, 31),
        (296, 22),
        (334, 21),
        (378, 27),
        (391, 19),
    ):
        fir(c, x, edge_below(c, rock, x, 0), tall)
    back_wall(c, (c.blur(tiles_of(c, rows, "#="), 7) - 0.5) * 9)
    crypt(c)
    for x in (168, 216, 224, 233, 252, 284, 310, 336, 347, 354):
        spike(c, x, edge_below(c, rock, x, 108, -1) - 1, c.between(8, 20), 1.5)
    for x in (166, 238, 246):
        spike(c, x, edge_below(c, rock, x, 108) + 1, -c.between(7, 15), 1.5)
    for x in (44, 70, 79, 101):
        spike(c, x, edge_below(c, rock, x, 156, -1) - 1, c.between(6, 11), 1.5)
    pools(c)
    mine(c, rock)
    ground(c, rock, c.blur(outdoors, 14))
    greenery(c, np.where(c.x < 152, -9, rock), c.blur(outdoors, 3.5))
    glazing(c, rows)
    ruins(c)
    ore(c, rock)
    c.specular[:] = 0
    c.save(folder / "cave", height_scale=16, colors=256, glow="f")
