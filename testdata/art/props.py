"""Things that appear in more than one picture. `z` is the height that each stands on."""
import numpy as np

from canvas import BRASS, DULL, IRON, STONE, join, mix, ramp, rounded

GREYS = ("#8d8a88", "#7f8189", "#938b7e", "#787c80", "#8a8078", "#6f747c", "#9a9488")


def chipped(c, left, top, right, bottom, chip):
    """The outline of a block that has lost its corners."""
    a, b, d, e, f, g, h, i = c.between(0.25, 1, 8) ** 2 * chip
    corners = [
        (left, top + a),
        (left + b, top),
        (right - d, top),
        (right, top + e),
        (right, bottom - f),
        (right - g, bottom),
        (left + h, bottom),
        (left, bottom - i),
    ]
    return np.array(corners) + c.between(-0.1, 0.1, (8, 2)) * chip


def stone(canvas, outline, z, colors=GREYS, relief=1.0, cracked=0.25):
    """A hewn block: a tilted face, chiselled facets, a worn edge and perhaps a crack."""
    (x, y), (half_x, half_y) = (outline.max(0) + outline.min(0)) / 2, np.ptp(outline, axis=0) / 2
    c = canvas.near(x, y, half_x + 2, half_y + 2)
    if not c.x.size:
        return
    shape = c.polygon(outline) + 0.35 * c.grain + 0.3 * c.blotch
    facet, _, lot = c.facets(8, 0.13)
    face = 3 + facet + (c.x - x) * c.between(-0.04, 0.04) + (c.y - y) * c.between(-0.07, 0.07)
    edge = shape * (0.9 + 0.4 * c.blotch) + 0.6
    height = z + relief * (np.minimum(face, edge) + 0.06 * c.grain)
    shade = 1 + 0.07 * c.blotch + 0.1 * (lot - 0.5) - 0.08 * (c.y - y) / half_y
    c.paint(shape, c.pick(*colors) * shade[..., None], height, STONE)
    if c.between(0, 1) < cracked:
        path = c.wander(x + half_x * c.between(-0.6, 0.6), y - half_y, 1.57, half_y * 2, turn=1)
        c.carve(np.minimum(c.line(path, (0.7, 0.1)), shape), 1.2 * relief)
    for u, v in c.between(-0.7, 0.7, (int(half_x * half_y / 60), 2)):
        pit = c.disc(x + u * half_x, y + v * half_y, c.between(0.3, 1.2), 0.7)
        c.carve(np.minimum(pit, shape), 0.5 * relief, 0.2)


def iron(c, shape, z, radius=1.2):
    rust = ramp(c.blotch + 0.5 * c.grain, 0.3, 1.1)
    color = mix("#4c525e", "#7c4526", rust)
    c.paint(shape, color, z + rounded(shape, radius), (IRON[0] * (1 - 0.8 * rust), IRON[1]))


def rivet(canvas, x, y, z, radius=1.5, color="#8a8f99"):
    c = canvas.near(x, y, radius + 2)
    shape = c.disc(x, y, radius)
    c.paint(shape, color, z + rounded(shape, radius), BRASS)


def leaf(canvas, x, y, angle, length, z, color, finish=DULL):
    c = canvas.near(x, y, length + 3)
    along = np.linspace(0, length, 5)[:, None] * (np.cos(angle), np.sin(angle)) + (x, y)
    shape = c.line(along, np.array([0.06, 0.24, 0.26, 0.17, 0.02]) * length)
    c.paint(shape, color, z + 0.8 * shape, finish)


def skull(canvas, x, y, size, z, color="#d8ceb0"):
    c = canvas.near(x, y, size * 2)
    jaw = c.line([(x, y), (x, y + 0.75 * size)], 0.58 * size)
    shape = join(c.disc(x, y, size, 0.92), jaw)
    c.paint(shape, color, z + 0.6 * rounded(shape, size), (0.25, 16))
    for side in (-1, 1):
        c.carve(c.disc(x + side * 0.42 * size, y + 0.15 * size, 0.29 * size), 2, 0.9)
        gap = x + side * 0.2 * size
        c.carve(c.line([(gap, y + 0.95 * size), (gap, y + 1.3 * size)], 0.25), 0.5, 0.8)
    c.carve(c.disc(x, y + 0.58 * size, 0.12 * size, 1.5), 1, 0.85)


def bone(canvas, start, end, z, radius=1.0):
    c = canvas.near(*start, np.hypot(*np.subtract(end, start)) + 5)
    knobs = [
        c.disc(x, y + side * radius, 1.3 * radius) for x, y in (start, end) for side in (-1, 1)
    ]
    shape = join(c.line([start, end], radius), *knobs)
    c.paint(shape, "#c9bd9c", z + rounded(shape, 1.3 * radius))


def moss(c, cover):
    """Grows where `cover` nears 1, and in the hollows first."""
    hollow = np.clip(c.blur(c.height, 2) - c.height, -0.5, 1)
    growth = ramp(cover + 0.3 * c.noise(14, octaves=3) + 0.25 * hollow + 0.14 * c.grain, 0.8, 0.95)
    c.stain(mix("#3d5a26", "#74903a", 0.5 + 0.6 * c.grain), 0.85 * growth)
    c.height += growth * (0.5 + 0.3 * c.grain)
    c.specular *= 1 - growth
