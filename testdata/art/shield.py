"""A grey shield, for the material presets to colour: a sun and laurels within a riveted rim."""
import numpy as np
from PIL import Image

from canvas import Canvas, curve, join, mix, ramp, rounded, to_bytes

MIDDLE, SUN = 80, 74
NO_MAP = (0, 8)


def outline():
    right = np.vstack(
        [curve((80, 4), (108, 22), (148, 16), 16), curve((148, 16), (160, 136), (80, 180), 32)[1:]]
    )
    return np.vstack([right, (right * (-1, 1) + (2 * MIDDLE, 0))[-2:0:-1]])


def sun(c):
    """The relief of sixteen rays, straight and wavy by turns, around a ringed boss."""
    reach, angle = np.hypot(c.x - MIDDLE, c.y - SUN), np.arctan2(c.y - SUN, c.x - MIDDLE)
    eighth = np.pi / 4
    straight = (46 - reach) * 0.21 - abs((angle + eighth / 2) % eighth - eighth / 2) * reach
    wavy = (41 - reach) * 0.2 - abs(
        (angle % eighth - eighth / 2) * reach + 1.5 * np.sin(reach * 0.48)
    )
    rays = np.clip(join(straight, wavy), 0, 4) * 0.75 + 0.7 * ramp(join(straight, wavy), -0.3, 0.3)
    beads = 2.1 - np.hypot(reach - 17, (angle % (eighth / 3) - eighth / 6) * 17)
    boss = 2 + join(rounded(beads, 2.1), 0.62 * rounded(13.5 - reach, 13.5))
    return np.where(reach < 20, boss, rays)


def laurels(c):
    relief = np.zeros_like(c.x)
    for side in (-1, 1):
        stem = curve(
            (MIDDLE - side * 7, 155), (MIDDLE + side * 32, 134), (MIDDLE + side * 43, 98), 8
        )
        relief = join(relief, rounded(c.line(stem, 1.1), 1.1))
        for (x, y), (dx, dy) in zip(stem[2:], np.diff(stem, axis=0)[1:]):
            for turn in (-0.6, 0.7):
                angle = np.arctan2(dy, dx) + side * turn
                along = np.linspace(0, 12.5, 5)[:, None] * (np.cos(angle), np.sin(angle)) + (x, y)
                blade = c.line(along, (0.6, 2.3, 2.8, 1.9, 0.2))
                relief = join(relief, rounded(blade, 2) - 0.5 * ramp(c.line(along, 0.7), 0, 0.7))
    return relief


def rivets(c):
    studs = [
        (80, 10),
        (111, 21.5),
        (143.5, 22),
        (143.5, 56),
        (137.5, 91),
        (125.5, 123),
        (106, 152),
        (80, 174),
    ]
    return join(*(c.disc(MIDDLE + s * (x - MIDDLE), y, 2.7) for x, y in studs for s in (-1, 1)))


def battle_marks(c):
    for x, y, angle, length in (
        (26, 40, 0.9, 26),
        (34, 36, 0.95, 17),
        (136, 44, 2.3, 22),
        (92, 132, 2.7, 24),
    ):
        c.carve(c.line(c.wander(x, y, angle, length, turn=0.08), (0, 0.8, 0)), 0.7, 0.3)
    for x, y, radius in ((118, 40, 5), (33, 86, 4), (72, 128, 3.5), (147, 70, 4)):
        c.height -= 0.9 * ramp(c.disc(x, y, radius), 0, radius)


def paint_crest(c, shape, path):
    """The same shield in flat colours and ink, as a painter would hand it over: with no maps."""
    reach = np.hypot(c.x - MIDDLE, c.y - SUN)
    field = mix("#3458a8", "#a83440", ramp((c.x - MIDDLE) * np.sign(c.y - SUN), -0.3, 0.3))
    for inside, color in (
        (shape > 0, "#b4bcc8"),
        (shape > 10, field),
        (sun(c) > 0.3, "#e8b040"),
        (reach < 19, "#c88830"),
        (reach < 13, "#f8dc80"),
        (laurels(c) > 0.3, "#d8dcc0"),
        (rivets(c) > 0, "#f0d070"),
    ):
        cover = inside.astype(np.float32)
        c.stain("#241c28", ramp(c.blur(cover, 0.7), 0.02, 0.2))
        c.color[:] = np.where(inside[..., None], mix(color, color, cover), c.color)
    alpha = (shape > -1).astype(np.float32)
    cover = c.shrink(alpha)[..., None]
    color = c.shrink(c.color * alpha[..., None]) / np.maximum(cover, 1e-6)
    Image.fromarray(to_bytes(np.dstack([color, cover]))).save(path, optimize=True)


def draw(folder):
    c = Canvas(160, 184, seed=4, samples=3)
    shape = c.polygon(outline())
    dome = 11 * (1 - ((c.x - MIDDLE) / 76) ** 2) + 5 * (1 - ((c.y - 80) / 105) ** 2)
    _, hammered, _ = c.facets(7, 0)
    ornament = join(sun(c), laurels(c))
    rim = rounded(np.minimum(shape, 10 - shape), 2.6) + 0.9 * rounded(1.3 - abs(shape - 13), 1.3)
    raised = ramp(ornament + rim, 0.1, 0.8)
    height = 1 + dome + ornament + rim + rounded(rivets(c), 2.7) - 0.09 * hammered * (1 - raised)
    c.paint(
        shape + 1,
        mix("#8e8e8e", "#d2d2d2", raised) * (1 + 0.05 * c.blotch)[..., None],
        height,
        NO_MAP,
    )
    battle_marks(c)
    c.weather(dirt=1.1, wear=0.15)
    c.alpha[shape <= 0] = 0
    c.color *= c.alpha[..., None]
    c.save(folder / "shield", height_scale=28)
    paint_crest(c, shape, folder / "crest.png")
