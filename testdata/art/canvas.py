"""A canvas that paints colour, height, shine and glow together.

Lengths and heights are in pixels of the finished map. A shape is an array of each sample's depth
inside it, negative outside, so np.maximum joins two shapes and np.minimum intersects them.
"""
import copy

import numpy as np
from PIL import Image

LAYERS = ("x", "y", "color", "alpha", "height", "specular", "gloss", "glow", "grain", "blotch")

# Specular strength, and gloss exponent.
DULL, STONE, WOOD, IRON, BRASS, WET = (0, 8), (0.1, 12), (0.15, 16), (0.8, 24), (1, 20), (0.7, 60)


def rgb(text):
    return np.array(list(bytes.fromhex(text[1:])), np.float32) / 255


def ramp(value, low, high):
    """0 at `low`, rising smoothly to 1 at `high`."""
    t = np.clip((value - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def mix(a, b, share):
    a, b = (rgb(c) if isinstance(c, str) else c for c in (a, b))
    return a + (b - a) * np.clip(share, 0, 1)[..., None]


def rounded(shape, radius):
    """The height of a shape whose edge is a quarter circle."""
    return np.sqrt(radius**2 - (radius - np.clip(shape, 0, radius)) ** 2 + 1e-4)


def join(*shapes):
    return np.maximum.reduce(shapes)


def curve(start, control, end, steps=10):
    """Points along a quadratic Bezier curve."""
    t = np.linspace(0, 1, steps)[:, None]
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end


def save_indexed(samples, path, colors):
    """Few colours keep the files small, and suit art of this size."""
    image = Image.fromarray(to_bytes(samples))
    image.quantize(colors, Image.MAXCOVERAGE, kmeans=2).save(path, optimize=True)


def to_bytes(samples):
    return np.rint(np.clip(samples, 0, 1) * 255).astype(np.uint8)


class Canvas:
    def __init__(self, width, height, seed, samples=2):
        self.samples = samples
        self.random = np.random.RandomState(seed)
        grid = np.mgrid[: height * samples, : width * samples].astype(np.float32)
        self.y, self.x = (grid + 0.5) / samples
        self.alpha, self.height, self.specular = (np.zeros_like(self.x) for _ in range(3))
        self.gloss = np.full_like(self.x, 8)
        self.color, self.glow = (np.zeros(self.x.shape + (3,), np.float32) for _ in range(2))
        self.grain = self.noise(2.5)
        self.blotch = self.noise(12, octaves=3)

    def near(self, x, y, reach, reach_y=None):
        """The part around a point. Painting on it paints on the whole, and is quicker."""
        spans = ((y - self.y[0, 0], reach_y or reach), (x - self.x[0, 0], reach))
        area = tuple(
            slice(*(max(0, int((middle + side) * self.samples)) for side in (-half, half)))
            for middle, half in spans
        )
        part = copy.copy(self)
        for layer in LAYERS:
            setattr(part, layer, getattr(self, layer)[area])
        return part

    def between(self, low, high, count=None):
        return self.random.uniform(low, high, count)

    def pick(self, *colors):
        return rgb(colors[self.random.randint(len(colors))]) * self.between(0.88, 1.1)

    def noise(self, size, size_y=None, octaves=1):
        """Smooth noise, within about -1..1, with features of that size."""
        rows, columns = self.x.shape
        total = np.zeros_like(self.x)
        for octave in range(octaves):
            scale = 2**octave / self.samples
            knots = (int(rows * scale / (size_y or size)) + 2, int(columns * scale / size) + 2)
            lattice = Image.fromarray(self.between(-1, 1, knots).astype(np.float32))
            total += np.asarray(lattice.resize((columns, rows), Image.BICUBIC)) / 2**octave
        return total

    def facets(self, size, slope):
        """Cells of about that size, each a tilted plane: (height, depth in the cell, its lot)."""
        column, row = (self.x // size).astype(int), (self.y // size).astype(int)
        cells = self.between(0, 1, (5, 64, 64)).astype(np.float32)
        first, second = np.full_like(self.x, 1e6), np.full_like(self.x, 1e6)
        height, lot = np.zeros_like(self.x), np.zeros_like(self.x)
        for i, j in np.ndindex(3, 3):
            u, v, tilt_x, tilt_y, draw = cells[:, (column + i) % 64, (row + j) % 64]
            dx, dy = self.x - (column + i - 1 + u) * size, self.y - (row + j - 1 + v) * size
            distance = np.hypot(dx, dy)
            nearer = distance < first
            height[nearer] = (dx * (tilt_x - 0.5) + dy * (tilt_y - 0.5))[nearer] * 2 * slope
            lot[nearer] = draw[nearer]
            second = np.minimum(second, np.maximum(first, distance))
            first = np.minimum(first, distance)
        return height, (second - first) / 2, lot

    def blur(self, layer, sigma):
        reach = int(sigma * self.samples * 2.5) + 1
        weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / (sigma * self.samples)) ** 2)
        for _ in range(2):
            padded = np.pad(layer, ((reach, reach), (0, 0)), "edge")
            layer = sum(w * padded[i : i + len(layer)] for i, w in enumerate(weights)).T
            layer = layer / weights.sum()
        return layer

    def disc(self, x, y, radius, squash=1):
        return radius - np.hypot(self.x - x, (self.y - y) / squash)

    def ring(self, x, y, radius, thickness, squash=1):
        return thickness - abs(self.disc(x, y, radius, squash))

    def box(self, left, top, right, bottom):
        return np.minimum.reduce([self.x - left, right - self.x, self.y - top, bottom - self.y])

    def line(self, points, radius):
        """A stroke through the points. Several radii are spread evenly along it."""
        radius = np.atleast_1d(radius)
        radii = np.interp(np.linspace(0, 1, len(points)), np.linspace(0, 1, len(radius)), radius)
        shape = np.full_like(self.x, -1e6)
        for (ax, ay), (bx, by), a, b in zip(points, points[1:], radii, radii[1:]):
            x, y, dx, dy = self.x - ax, self.y - ay, bx - ax, by - ay
            t = np.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            shape = np.maximum(shape, a + (b - a) * t - np.hypot(x - t * dx, y - t * dy))
        return shape

    def polygon(self, points):
        outline = [*points, points[0]]
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in zip(outline, outline[1:]):
            if ay != by:
                crossing = ax + (self.y - ay) * (bx - ax) / (by - ay)
                inside ^= ((ay > self.y) != (by > self.y)) & (self.x < crossing)
        return self.line(outline, 0) * np.where(inside, -1, 1)

    def wander(self, x, y, angle, length, steps=6, turn=0.7):
        """The points of a crack or a vine."""
        angles = angle + self.between(-turn, turn, steps)
        moves = np.stack([np.cos(angles), np.sin(angles)], 1) * length / steps
        return np.cumsum([(x, y), *moves], 0)

    def paint(self, shape, color, height, finish=STONE, glow="#000000"):
        inside = shape > 0
        layers = (self.color, self.height, self.specular, self.gloss, self.glow, self.alpha)
        for layer, value in zip(layers, (color, height, *finish, glow, 1)):
            value = rgb(value) if isinstance(value, str) else value
            layer[inside] = np.broadcast_to(value, layer.shape)[inside]

    def stain(self, color, share):
        self.color[:] = mix(self.color, color, share)

    def carve(self, shape, depth, dark=0.6):
        cut = ramp(shape, -0.4, 0.6)
        self.height -= cut * depth
        self.color *= 1 - cut[..., None] * dark

    def weather(self, dirt, wear):
        """Darkens the hollows, and lightens the edges that stand out."""
        hollow = np.clip(self.blur(self.height, 3) - self.height, 0, 3) / 3
        edge = np.clip(self.height - self.blur(self.height, 1), 0, 0.6) / 0.6
        self.color *= ((1 - dirt * hollow) * (1 + wear * edge))[..., None]

    def shrink(self, layer):
        n = self.samples
        return sum(layer[i::n, j::n] for i, j in np.ndindex(n, n)) / n**2

    def save(self, stem, height_scale, colors=96, glow="e"):
        """Writes the colour map, the height (_h), the packed shine (_m) and any glow."""
        color, alpha = self.shrink(self.color), self.shrink(self.alpha)
        if alpha.min() < 1:
            grey = color.mean(2) / np.maximum(alpha, 1e-6)
            Image.fromarray(to_bytes(np.dstack([grey, alpha]))).save(f"{stem}.png", optimize=True)
        else:
            save_indexed(color, f"{stem}.png", colors)
        height = to_bytes(self.shrink(self.height) / height_scale)
        Image.fromarray(height).save(f"{stem}_h.png", optimize=True)
        if self.specular.any():
            packed = np.dstack([self.specular, self.gloss / 255, np.ones_like(self.x)])
            save_indexed(self.shrink(packed), f"{stem}_m.png", 12)
        if self.glow.any():
            Image.fromarray(to_bytes(self.shrink(self.glow))).save(
                f"{stem}_{glow}.png", optimize=True
            )
