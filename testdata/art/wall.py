"""A dungeon wall: an oak door between two torches, a barred window and a banner."""
import numpy as np
from PIL import Image

from canvas import BRASS, DULL, WOOD, Canvas, curve, join, mix, ramp, rgb, rounded, to_bytes
from props import bone, chipped, iron, leaf, moss, rivet, skull, stone

WIDTH, HEIGHT, FLOOR = 400, 176, 162
FACE = 7  # The height of the mortar; the door and the window lie deeper.
DRESSED = ("#a59c8a", "#9c9484", "#aaa08c", "#948e84")


def masonry(c):
    c.paint(c.x, mix("#2c2a2c", "#47423c", 0.5 + 0.5 * c.blotch), FACE + 0.2 * c.grain, DULL)
    top = -6
    for course in (17, 15, 19, 14, 18, 16, 19, 14, 17, 19):
        left = -c.between(2, 24)
        while left < WIDTH:
            right = left + course * c.between(1.05, 2.3)
            outline = chipped(c, left + 0.6, top + 0.6, right - 0.6, top + course - 0.6, 5)
            stone(c, outline, FACE + c.between(-0.5, 0.9))
            left = right
        top += course


def opening(c, x, spring, radius, bottom):
    return radius - np.hypot(c.x - x, np.minimum(c.y - spring, 0)) - 99 * (c.y > bottom)


def arch(c, x, spring, radius, bottom, width, wedges, courses):
    c.paint(opening(c, x, spring, radius + width - 2, bottom), "#2c2a2c", FACE, DULL)
    levels = np.linspace(spring, bottom, courses + 1)
    for side in (-1, 1):
        for i, (top, base) in enumerate(zip(levels, levels[1:])):
            left, right = sorted(
                x + side * np.array([radius, radius + width * (1.3 - i % 2 * 0.35)])
            )
            stone(c, chipped(c, left, top + 0.5, right, base - 0.5, 3), FACE + 2.5, DRESSED)
    for i in range(wedges):
        key = i == wedges // 2
        wedge = chipped(
            c, 0.4, 0, np.pi * radius / wedges - 0.4, width * (1.35 if key else 1.1), 2.5
        )
        angle, reach = np.pi * i / wedges + wedge[:, 0] / radius, radius + wedge[:, 1]
        outline = np.stack([x + reach * np.cos(angle), spring - reach * np.sin(angle)], 1)
        stone(c, outline, FACE + 2.5 + key, DRESSED, cracked=0.15)


def hinge(c, hole, left, tip, y):
    point = c.polygon([(tip, y), (tip + 4, y - 4), (tip + 13, y), (tip + 4, y + 4)])
    strap = join(c.line([(left, y), (tip, y)], (4, 2.4)), point)
    for s in (-1, 1):
        out = curve((tip - 9, y), (tip + 2, y + s * 3), (tip, y + s * 8))
        back = curve((tip, y + s * 8), (tip - 4, y + s * 11), (tip - 6, y + s * 7))
        strap = join(strap, c.line([*out, *back], (1.8, 1.1)))
    iron(c, np.minimum(strap, hole), 5.6)
    for stud in range(left + 6, tip - 4, 10):
        rivet(c, stud, y, 6.8)


def door(canvas, x, spring, radius):
    c = canvas.near(x, 105, radius + 2, 75)
    hole = opening(c, x, spring, radius + 0.5, FLOOR)
    for left in np.arange(x - radius, x + radius, radius / 3):
        plank = c.box(left, 0, left + radius / 3, FLOOR + 2) - 0.3
        fibre = c.noise(1.3, 22, octaves=2)
        knot = c.disc(left + c.between(3, 8), c.between(70, 150), 4, 2)
        fibre = np.where(knot > 0, np.sin(knot * 2.6) - 0.4 * ramp(knot, 2, 4), fibre)
        color = c.pick("#8c6240", "#7e5638", "#966c48") * (1 + 0.17 * fibre)[..., None]
        color *= (0.25 + 0.75 * ramp(plank, -0.2, 1))[..., None]
        c.paint(np.minimum(hole, plank + 1), color, 4 + rounded(plank, 1.3) + 0.16 * fibre, WOOD)
    for y in (spring + 6, FLOOR - 22):
        hinge(c, hole, x - radius, x + radius - 17, y)
    grate = c.box(x - 10, spring - 23, x + 10, spring - 7)
    c.paint(grate, "#060608", 3, DULL)
    bars = [np.minimum(grate, 1 - abs(c.x - x - offset)) for offset in (-4.5, 0, 4.5)]
    iron(c, join(1.4 - abs(grate), *bars), 5.6)
    iron(c, c.polygon([(x + 20, 103), (x + 27, 111), (x + 20, 119), (x + 13, 111)]), 5.4)
    handle = c.ring(x + 20, 118, 6.5, 1.4)
    c.paint(handle, "#c79a42", 7 + rounded(handle, 1.4), BRASS)
    rivet(c, x + 20, 111, 7.5, 2.4, "#c79a42")
    grime = 0.75 * ramp(hole, 7, 0) + 0.5 * ramp(c.y + 7 * c.grain, 146, 168)
    c.stain("#100c0c", grime * (hole > 0))


def window(canvas, x, spring, radius, sill):
    c = canvas.near(x, spring, 40)
    hole = opening(c, x, spring, radius + 0.5, sill)
    sky = mix("#14204a", "#3f62a0", ramp(c.disc(x, spring - 4, 26), 0, 26))
    moon = mix("#f0f6ff", "#b4c6e4", ramp(c.grain, 0, 1))
    sky = mix(sky, moon, ramp(c.disc(x, spring - 4, 7.5), -0.5, 0.5))
    forest = c.y - 4 * abs((c.x % 5) - 2.5) / 2.5 + 3 * c.blotch
    sky = mix(sky, "#0b1228", ramp(forest, sill - 10, sill - 9))
    c.paint(hole, "#000000", FACE, DULL, glow=sky)
    bars = [0.9 - abs(c.x - x - offset) for offset in (-10.5, -3.5, 3.5, 10.5)]
    grille = np.minimum(hole, join(*bars, 1 - abs(c.y - spring - 9)))
    c.paint(grille, "#1c1e26", FACE + rounded(grille, 1))
    stone(c, chipped(c, x - radius - 13, sill, x + radius + 13, sill + 8, 3), FACE + 4, DRESSED)


def sconce(canvas, x, y):
    """A torch whose flame starts at (x, y)."""
    c = canvas.near(x, y, 30, 70)
    c.stain("#141216", 0.7 * ramp(c.disc(x, y - 26, 13, 2.6) + 3 * c.blotch, 0, 13))
    # An even patch behind the flame, whose light would show the joints.
    c.stain("#4c4848", ramp(c.disc(x, y - 15, 11, 1.9), 0, 5))
    plate = np.array([(0, 12), (7, 19), (5, 30), (0, 39), (-5, 30), (-7, 19)])
    iron(c, c.polygon(plate + (x, y)), 11)
    stick = c.line([(x, y + 4), (x, y + 31)], (3, 1.6))
    c.paint(stick, "#8a5a30", 13 + rounded(stick, 2.5), WOOD, glow="#1c0e04")
    iron(c, c.line([(x - 4, y + 21), (x + 4, y + 21)], 1.6), 15)
    coals = c.polygon([(x - 6, y - 1), (x + 6, y - 1), (x + 3, y + 9), (x - 3, y + 9)])
    c.paint(
        coals,
        "#201008",
        14,
        DULL,
        glow=mix("#8a1c04", "#ffb030", 0.7 + 0.5 * c.grain - (c.y - y) / 12),
    )
    heat = ramp(c.disc(x, y - 3, 5.5, 1.5), 0, 4)
    c.glow += mix("#ff7010", "#fff0b0", heat) * (ramp(heat, 0, 0.3) * (coals <= 0))[..., None]
    prongs = [
        c.line(curve((x + s * 2, y + 11), (x + s * 6, y + 7), (x + s * 8, y - 2)), (1.2, 0.7))
        for s in (-1, -0.35, 0.35, 1)
    ]
    iron(
        c,
        join(
            *prongs,
            c.line([(x - 6, y + 3), (x + 6, y + 3)], 0.9),
            c.line([(x - 3, y + 11), (x + 3, y + 11)], 1.5)
        ),
        15,
    )


def banner(canvas, x, top, bottom):
    c = canvas.near(x, (top + bottom) / 2, 32, 62)
    tear = 5 * np.maximum(c.noise(2.2, 60), 0) * ramp(c.y, bottom - 30, bottom - 10)
    outline = c.polygon(
        [(x - 19, top), (x + 19, top), (x + 18, bottom), (x, bottom - 14), (x - 18, bottom)]
    )
    folds = np.sin((c.x - x) * 0.46 + 0.9 * c.noise(20, 45)) * (0.5 + (c.y - top) / 90)
    y = top + 44
    flame = join(
        c.line(curve((x, y + 3), (x - 3, y - 7), (x + 2, y - 18)), (6.5, 4, 0.3)),
        c.line(curve((x + 2, y + 4), (x + 9, y), (x + 7, y - 8)), (3.5, 0.3)),
        c.line(curve((x - 2, y + 4), (x - 9, y + 1), (x - 8, y - 5)), (3.5, 0.3)),
    )
    flame = np.minimum(flame, -c.line([(x, y + 6), (x, y - 2)], (2.6, 0.2)))
    gold = ramp(
        join(flame, 0.9 - abs(outline - 3.5), c.line([(x - 7, y + 14), (x + 7, y + 14)], 1.2)),
        -0.3,
        0.3,
    )
    color = mix("#a01f2c", "#e2b04a", gold) * (0.92 + 0.1 * folds + 0.07 * c.blotch)[..., None]
    c.paint(outline - tear, color, 13 + 0.9 * folds + 0.3 * gold, (0.5 * gold, 12))
    iron(
        c,
        join(
            c.line([(x - 24, top), (x + 24, top)], 1.5),
            c.disc(x - 25, top, 2.8),
            c.disc(x + 25, top, 2.8),
        ),
        14,
        2,
    )


def chain(canvas, start, sag, end):
    c = canvas.near(*sag, 70)
    path = curve(start, sag, end, 200)
    along = np.cumsum(np.hypot(*np.gradient(path, axis=0).T))
    links = path[np.searchsorted(along, np.arange(0, along[-1], 4.4))]
    for i in [*range(0, len(links) - 1, 2), *range(1, len(links) - 1, 2)]:
        spine = c.line(links[i : i + 2], 0)
        iron(c, 1 + spine if i % 2 else 0.85 - abs(spine + 1.7), 12 + i % 2, 0.9)
    iron(c, c.ring(end[0], end[1] + 4, 4, 1.3), 12.5)
    rivet(c, *start, 12.5, 3, "#5c626e")


def ivy(c, x, y, length):
    path = c.wander(x, y, 1.57, length, int(length / 3.2), 0.8)
    part = c.near(x, y + length / 2, 25, length / 2 + 4)
    part.paint(part.line(path, 0.6), "#3a3420", 12.5, DULL)
    for i, (u, v) in enumerate(path):
        angle = 1.57 + (-1) ** i * c.between(0.4, 1.3)
        color = c.pick("#4c8a3c", "#3a7238", "#6a9c44")
        leaf(
            c,
            u,
            v,
            angle,
            c.between(5.5, 8) - 3 * i / len(path),
            c.between(12.5, 14),
            color,
            (0.3, 20),
        )


def barrel(canvas, x, half, tall):
    c = canvas.near(x, FLOOR - tall / 2, half + 3, tall)
    v = (c.y - FLOOR - 2 + tall / 2) / (tall / 2)
    u = (c.x - x) / (half * (1 - 0.2 * np.minimum(v * v, 2)))
    shape = np.minimum((1 - abs(u)) * half, (1 - abs(v)) * tall / 2)
    belly = 12 + 7 * np.sqrt(np.maximum(1 - 0.9 * u * u, 0)) - 1.5 * v * v
    stave = np.arcsin(np.clip(u, -1, 1)) * 2.6
    seam = ramp(abs(stave % 1 - 0.5), 0.32, 0.5)
    shade = 1 + 0.12 * np.sin(np.floor(stave) * 9) + 0.12 * c.noise(1.2, 14) - 0.6 * seam
    c.paint(shape, rgb("#94643a") * shade[..., None], belly - 0.4 * seam, WOOD)
    for level in (-0.8, -0.35, 0.35, 0.8):
        iron(c, np.minimum(shape + 0.5, 1.4 - abs(v - level) * tall / 2), belly, 0.8)


def floor(c):
    c.paint(c.y - FLOOR, "#1c1a1c", 10, DULL)
    for top, bottom, z in ((FLOOR, FLOOR + 7, 10), (FLOOR + 7, HEIGHT + 4, 12)):
        left = -c.between(0, 30)
        while left < WIDTH:
            right = left + c.between(30, 52)
            stone(c, chipped(c, left + 0.5, top, right - 0.5, bottom, 3), z)
            left = right


def flame_cookie(path):
    """The shape of a flame, for a small light that sways over each torch."""
    c = Canvas(40, 40, seed=1, samples=3)
    shape = join(
        c.line(
            np.vstack([curve((20, 29), (17, 22), (20, 16)), curve((20, 16), (23, 10), (20, 3))]),
            (6, 4.6, 2.6, 0.2),
        ),
        c.line(curve((22, 29), (28, 23), (26, 15)), (3.5, 0.2)),
        c.line(curve((18, 29), (12, 25), (14, 18)), (3.5, 0.2)),
    )
    color = mix(mix("#c02400", "#ff8410", ramp(shape, 0, 2)), "#ffe890", ramp(shape, 2, 5))
    halo = rgb("#200a00") * ramp(c.disc(20, 22, 18), 0, 16)[..., None]
    Image.fromarray(to_bytes(c.shrink(mix(halo, color, ramp(shape, -0.3, 0.6))))).save(
        path, optimize=True
    )


def draw(folder):
    c = Canvas(WIDTH, HEIGHT, seed=11)
    masonry(c)
    arch(c, 200, 82, 33, FLOOR, 14, 9, 5)
    arch(c, 54, 54, 16, 80, 9, 7, 2)
    door(c, 200, 82, 33)
    floor(c)
    c.stain("#20282a", 0.45 * ramp(c.noise(5, 70, octaves=2), 0.3, 1.2) * (c.height > FACE))
    damp = join(ramp(c.y, 95, 175) * 0.78, ramp(c.disc(50, 95, 60), 0, 45) * 0.8)
    moss(c, damp * ramp(abs(c.x - 200), 25, 60))
    window(c, 54, 54, 16, 80)
    skull(c, 200, 38, 5.5, 13, "#b8ae98")
    banner(c, 340, 20, 116)
    chain(c, (92, 104), (92, 118), (93, 134))
    for x, length in (
        (4, 100),
        (13, 64),
        (22, 34),
        (36, 20),
        (70, 16),
        (84, 44),
        (94, 24),
        (384, 36),
        (395, 66),
    ):
        ivy(c, x, -2, length)
    barrel(c, 290, 16, 40)
    barrel(c, 319, 12, 28)
    bone(c, (122, 160), (137, 157), 14)
    skull(c, 113, 154, 6, 14)
    c.weather(dirt=0.55, wear=0.22)
    for x in (128, 272):
        sconce(c, x, 72)
    c.save(folder / "wall", height_scale=20)
    flame_cookie(folder / "flame.png")
