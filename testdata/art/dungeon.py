"""A crypt from above: a pillared hall, a tomb and a ring of runes."""
import numpy as np

from canvas import BRASS, DULL, WOOD, Canvas, join, mix, ramp, rgb, rounded
from props import bone, chipped, iron, moss, rivet, skull, stone

CELL, TOP = 16, 24
PLAN = """
#########################
#.....#..........##.....#
#.....#..........#......#
#.....#..........#......#
#.......................#
#.....#..........#......#
#.....#..........#......#
#.....#..........##.....#
#########################
""".split()
PILLARS = [(x, y) for x in (150, 192, 234) for y in (47, 97)]
FLAGS = ("#8c8478", "#837e78", "#948a7a", "#7a7a7a")
WALLS = ("#8f96a4", "#858a98", "#9a9ca4")


def paving(c):
    c.paint(c.x, "#34302c", 1, DULL)
    free = np.ones((14, 36), bool)
    for row, column in np.ndindex(12, 34):
        if free[row, column]:
            tall, wide = c.random.randint(1, 3, 2)
            wide = wide if free[row, column + 1] else 1
            free[row : row + tall, column : column + wide] = False
            left, top = column * 12 + 0.5, row * 12 + 0.5
            outline = chipped(c, left, top, left + wide * 12 - 1, top + tall * 12 - 1, 3)
            stone(c, outline, 1, FLAGS, relief=0.35, cracked=0.3)


def walls(c):
    cells = [
        (x * CELL, y * CELL)
        for y, row in enumerate(PLAN)
        for x, mark in enumerate(row)
        if mark == "#"
    ]
    solid = np.zeros_like(c.x)
    for x, y in cells:
        solid[y * c.samples : (y + CELL) * c.samples, x * c.samples : (x + CELL) * c.samples] = 1
    floor, c.height = c.height, np.zeros_like(c.x)
    c.paint(solid, "#30323a", 0, DULL)
    for x, y in cells:
        for a, b, d, e in (
            [(0, 0, 16, 8), (0, 8, 16, 16)],
            [(0, 0, 8, 16), (8, 0, 16, 16)],
            [(0, 0, 16, 16)],
        )[c.random.randint(3)]:
            stone(
                c,
                chipped(c, x + a + 0.4, y + b + 0.4, x + d - 0.4, y + e - 0.4, 2.5),
                0,
                WALLS,
                0.7,
            )
    # The walls lean back, so that their faces show from above and catch the light.
    batter = np.clip((c.blur(solid, 3.5) - 0.5) / 0.42, 0, 1)
    c.height = np.where(solid > 0, 2 + c.height + batter * (TOP - 6), floor)


def pillar(canvas, x, y):
    stone(canvas, chipped(canvas, x - 9, y - 9, x + 9, y + 9, 3), 1.8, WALLS, 0.4)
    c = canvas.near(x, y, 10)
    shaft = c.disc(x, y, 7) + 0.3 * np.cos(10 * np.arctan2(c.y - y, c.x - x))
    c.paint(
        shaft, rgb("#b4b2b0") * (1 + 0.08 * c.blotch)[..., None], 5 + np.minimum(shaft * 5, TOP - 6)
    )
    c.carve(c.ring(x, y, 2.6, 0.4), 0.5, 0.3)


def carpet(c):
    shape = c.box(116, 61, 268, 83) - 2.5 * np.maximum(c.noise(30, 1.5), 0) * ramp(
        abs(c.x - 192), 68, 76
    )
    shape -= 5 * ramp(c.blotch, 0.9, 1.4)
    diamonds = 0.6 - abs(abs((c.x - 13.5) % 21 - 10.5) * 0.7 + abs(c.y - 72) - 4.5)
    thread = ramp(join(0.7 - abs(abs(c.y - 72) - 8.3), diamonds), -0.3, 0.3)
    color = mix("#58303c", "#8c7450", thread) * (1 + 0.1 * c.blotch)[..., None]
    c.paint(shape, color, 2.3 + 0.2 * c.noise(6, 30), DULL)


def tomb(canvas, x, y):
    stone(canvas, chipped(canvas, x - 25, y - 15, x + 25, y + 15, 4), 2.5, WALLS, 0.7)
    lid = np.array([(-21, -6), (-11, -11), (21, -7), (21, 7), (-11, 11), (-21, 6)]) + (x, y)
    stone(canvas, lid, 7, ("#b8b4a8",), 0.8, cracked=1)
    c = canvas.near(x, y, 24)
    blade = c.line([(x - 8, y), (x + 17, y)], (2, 1.8, 0.5))
    hilt = join(
        c.line([(x - 8, y - 5), (x - 8, y + 5)], 1.2),
        c.line([(x - 15, y), (x - 8, y)], 1.1),
        c.disc(x - 15, y, 2),
    )
    c.paint(blade, "#e0e8f0", 10 + 0.7 * blade, BRASS)
    c.paint(hilt, "#e0b040", 10.5 + rounded(hilt, 1.2), BRASS)


def runes(canvas, x, y):
    c = canvas.near(x, y, 36)
    star = [
        (x + 21 * np.cos(a), y + 21 * np.sin(a)) for a in np.arange(8) * 6 * np.pi / 7 - np.pi / 2
    ]
    marks = [
        c.line(c.wander(x + 26 * np.cos(a), y + 26 * np.sin(a), a + 1.6, 7, 3, 1.5), 0.5)
        for a in np.arange(14) * np.pi / 7
    ]
    groove = join(c.ring(x, y, 21.5, 0.5), c.ring(x, y, 31.5, 0.6), c.line(star, 0.45), *marks)
    c.carve(groove, 0.6)
    c.glow += rgb("#48d8e8") * (ramp(groove, -0.3, 0.4) * (0.8 + 0.25 * c.blotch))[..., None]


def candle(canvas, x, y):
    c = canvas.near(x, y, 5)
    c.paint(
        c.disc(x, y, 3) + 0.6 * c.grain,
        "#e8dcb8",
        3.5 + rounded(c.disc(x, y, 2.2), 2),
        glow="#40280c",
    )
    c.paint(c.disc(x, y, 1.2), "#ffffff", 5.5, glow="#ffe890")


def cask(canvas, x, y):
    c = canvas.near(x, y, 9)
    seams = 1 - 0.45 * ramp(abs((c.x + 0.4 * c.y) % 3.6 - 1.8), 1.1, 1.7)
    c.paint(
        c.disc(x, y, 7),
        rgb("#a8743e") * seams[..., None],
        3 + np.minimum(c.disc(x, y, 7) * 4, 7),
        WOOD,
    )
    iron(c, c.ring(x, y, 5.4, 0.7), 10)


def draw(folder):
    c = Canvas(len(PLAN[0]) * CELL, len(PLAN) * CELL, seed=3)
    paving(c)
    moss(c, 0.85 * ramp(c.disc(370, 130, 130), 0, 90) + 0.8 * ramp(c.disc(130, 20, 50), 0, 35))
    carpet(c)
    runes(c, 338, 72)
    walls(c)
    tomb(c, 52, 72)
    for x, y in PILLARS[:-1]:
        pillar(c, x, y)
    x, y = PILLARS[-1]
    for u, v, size in (
        (0, 0, 8),
        (12, 11, 4.5),
        (20, 5, 2.5),
        (5, 16, 3),
        (19, 18, 2),
        (-11, 13, 2),
    ):
        stone(
            c,
            chipped(c, x + u - size, y + v - size, x + u + size, y + v + size, size * 1.2),
            1 + size * 0.6,
            WALLS,
        )
    for x, y in ((25, 25), (40, 24), (26, 40), (263, 25)):
        cask(c, x, y)
    for x, y in ((52, 49), (58, 46), (46, 97), (53, 95), (30, 100)):
        candle(c, x, y)
    for x, y in c.random.normal(0, (7, 3.5), (34, 2)) + (76, 116):
        rivet(c, x, y, 3, 1.4, "#f0c040")
    skull(c, 172, 116, 3.6, 2)
    bone(c, (156, 120), (164, 114), 2, 0.8)
    bone(c, (179, 119), (188, 121), 2, 0.8)
    c.weather(dirt=0.4, wear=0.15)
    c.save(folder / "dungeon", height_scale=TOP)
