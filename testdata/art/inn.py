"""A Tiled map of a roadside inn from above, and its tile set with height and emissive maps."""
import numpy as np
from PIL import Image

from canvas import DULL, WOOD, Canvas, join, mix, ramp, rgb, rounded, to_bytes
from props import chipped, iron, leaf, rivet, stone

CELL, COLUMNS, TOP = 16, 12, 20

# The ground and the walls. A window (= or |) is a gap in the wall, so light gets out.
PLAN = """
.........................
.........##=###=###=##...
.........#_______#:::#...
.........|_______#:::|...
.........#_______::::#...
.........#_______#:::#...
.........#_______#####...
.........##=#_#=##.......
.............,...........
,,,.........,,,......,,,,
,,,,,,,,,,,,,,,,,,,,,,,,,
...,,,,,,,,,...,,,,,,....
""".split()

# Each prop's top left cell, on two layers so that one can stand on another.
PROPS = [
    {"rug": [(18, 4)], "pond": [(0, 5)], "clearing": [(3, 2)], "tree": [(0, -1), (22, -1)]},
    {
        "tent": [(4, 1)],
        "log": [(4, 6)],
        "campfire": [(5, 4), (13, 4)],
        "table": [(10, 2), (15, 2)],
        "bed": [(20, 2), (18, 2)],
        "barrel": [(10, 6), (16, 6), (18, 7), (7, 2)],
        "crate": [(10, 5), (19, 7), (8, 1)],
        "tree": [(0, 1), (22, 5)],
        "bush": [(8, 7), (3, 0), (8, 6), (17, 8), (24, 2), (13, 11), (1, 11), (22, 11)],
        "mushrooms": [(3, 7), (21, 8)],
        "torch": [(12, 8), (14, 8)],
        "candle": [(19, 2)],
    },
]
CLASSES = {"torch": "Torch", "campfire": "Fire", "candle": "Candle", "mushrooms": "Mushrooms"}
GREENS = ("#648c5c", "#709860", "#547c58", "#7ca068")
MASONRY = ("#a8a49c", "#9c9ca0", "#b4aa9a")


def grass(c):
    c.paint(c.x, rgb("#628458") * (1 + 0.05 * c.grain)[..., None], 1 + 0.12 * c.grain, DULL)
    for x, y in c.between(3, 14, (9, 2)):
        leaf(c, x, y, c.between(-2.1, -1), c.between(2, 3.5), 1.2, c.pick(*GREENS) * 1.08)


def flowers(c):
    grass(c)
    for x, y in c.between(2, 14, (3, 2)):
        rivet(c, x, y, 1.2, 1, c.pick("#f0e8d0", "#f0d060", "#d8a0d0"))


def cobbles(c):
    grass(c)
    c.stain("#6c6448", 0.75 * ramp(c.box(0, 0, 16, 16) + c.grain, -1, 2))
    for row, column in np.ndindex(3, 3):
        x, y = np.array((column, row)) * 5.33 + 2.66 + c.between(-0.7, 0.7, 2)
        shape = c.disc(x, y, c.between(2, 3), c.between(0.75, 1)) + 0.3 * c.grain
        if c.between(0, 1) < 0.88:
            c.paint(shape, c.pick(*MASONRY) * 0.9, 1 + 0.7 * rounded(shape, 1.8))


def boards(c, shape, z, color="#b4824c", width=4):
    tint = c.between(0.86, 1.08, 64)[(c.y // width).astype(int)] + 0.07 * c.noise(9, 1)
    c.paint(shape, rgb(color) * tint[..., None], z + rounded(shape, 1), WOOD)
    c.carve(np.minimum(0.45 - abs(c.y % width - 0.5), shape), 0.5, 0.45)


def planks(c):
    boards(c, c.x + 9, 0.5, "#98785c")
    for x, y in zip(c.random.randint(16, size=2), c.random.permutation(4) * 4):
        c.carve(c.box(x, y, x + 1, y + 4), 0.4, 0.4)


def flags(c):
    c.paint(c.x, "#4c4640", 1, DULL)
    for x, y in np.ndindex(2, 2):
        outline = chipped(c, x * 8 + 0.4, y * 8 + 0.4, x * 8 + 7.6, y * 8 + 7.6, 2)
        stone(c, outline, 1, ("#a87860", "#98705c"), 0.3, 0.1)


def wall(c):
    c.paint(c.x, "#484650", 6, DULL)
    x = c.between(6, 10)
    for box in ((0, 0, x, 8), (x, 0, 16, 8), (0, 8, 16 - x, 16), (16 - x, 8, 16, 16)):
        stone(c, chipped(c, *np.add(box, (0.3, 0.3, -0.3, -0.3)), 2.5), 6, MASONRY, 0.7, 0.1)


def window(c):
    boards(c, c.box(-2, 2, 18, 14), 0.5, "#9c744c")
    c.paint(c.box(0, 6.5, 16, 9.5), "#b8dce8", 1.8)
    for x in (0.5, 8, 15.5):
        c.paint(c.box(x - 1, 5.5, x + 1, 10.5), "#4c3424", 9, WOOD)


def rug(c):
    shape = c.box(3, 3, 45, 29)
    diamond = 0.7 - abs((abs(c.x - 24) * 0.6 + abs(c.y - 16)) % 5 - 2.5)
    thread = join(0.6 - abs(shape - 2.5), np.minimum(diamond, shape - 5))
    c.paint(shape, mix("#983440", "#d8a858", ramp(thread, -0.2, 0.4)), 1.8, DULL)


def table(c):
    for x, y in ((4.5, 9), (27.5, 22), (9, 27.5)):
        boards(c, c.disc(x, y, 3.4), 2, "#7c4828", 8)
    boards(c, c.disc(16, 15, 10), 4, "#e0b478")
    for x, y in ((12, 12), (20, 18)):
        c.paint(c.disc(x, y, 3), "#e8e4dc", 5.2)
        rivet(c, x, y, 4.4, 1.6, "#b86030")
    rivet(c, 19, 9, 4.6, 1.6, "#9098a4")


def bed(c):
    boards(c, c.box(1, 1, 15, 29), 3, "#6c4428")
    pillow, blanket, sheet = (3, 3, 13, 9), (2, 10, 14, 27), (2, 10, 14, 13)
    for box, color in ((pillow, "#f0e8dc"), (blanket, "#4c74b8"), (sheet, "#e0dcd4")):
        c.paint(c.box(*box), color, 4 + rounded(c.box(*box), 2) + 0.3 * c.noise(5), DULL)


def barrel(c):
    boards(c, c.disc(8, 8, 6.5), 5, width=3)
    iron(c, c.ring(8, 8, 5.6, 0.8), 5.6)


def crate(c):
    boards(c, c.box(2, 2, 14, 14), 5, "#9c7040", 3)
    frame = join(1 - abs(c.box(2, 2, 14, 14) - 1), c.line([(3, 3), (13, 13)], 1))
    c.paint(frame, "#c89858", 5.5 + rounded(frame, 1), WOOD)


def foliage(c, middle, radius, z):
    """Clumps of leaves on a dome, drawn from the rim inward."""
    for reach in np.sqrt(np.linspace(1, 0, int(radius**2 / 5) + 4)) * (radius - 4):
        angle = c.between(0, 2 * np.pi)
        x, y = middle + reach * np.cos(angle), middle + reach * np.sin(angle)
        clump = c.disc(x, y, c.between(2.8, 4)) + 0.9 * c.grain
        rise = np.sqrt(1 - (reach / radius) ** 2)
        color = c.pick("#4c8858", "#5c945c", "#447c54") * (0.35 + 0.85 * rise)
        c.paint(clump, color, z * rise + 0.8 * rounded(clump, 3), DULL)


def tree(c):
    foliage(c, 24, 23, 17)


def bush(c):
    foliage(c, 8, 7.5, 5)


def pond(c):
    shape = c.disc(24, 24, 20, 0.8) + 2 * c.noise(16)
    c.paint(shape + 2, "#5c5840", 1, DULL)
    c.paint(shape, mix("#58a0b0", "#28588c", shape / 9), 0.6 + 0.3 * c.noise(7, 2), DULL)
    for x, y in ((17, 20), (22, 29), (31, 19)):
        pad = np.minimum(c.disc(x, y, 2.8), -c.line([(x, y), (x + 3, y + 1)], 0.5))
        c.paint(pad, "#70b058", 1.4)
    rivet(c, 17, 19, 1.5, 1.2, "#f8c8e0")
    for angle in c.between(0, 2 * np.pi, 11):
        rock = c.disc(24 + 20 * np.cos(angle), 24 + 16 * np.sin(angle), c.between(1.5, 3.2))
        c.paint(rock, c.pick(*MASONRY), 1 + rounded(rock, 2.5))


def clearing(c):
    shape = c.disc(40, 42, 31, 0.85) + 4 * c.noise(12) + 2.5 * c.grain
    c.paint(shape, mix("#687450", "#746850", shape / 7 + 0.2 * c.grain), 1 + 0.1 * c.grain, DULL)
    for x, y in c.between(18, 62, (12, 2)):
        rivet(c, x, y, 0.8, c.between(0.7, 1.3), c.pick(*MASONRY) * 0.85)


def tent(c):
    cloth = c.box(5, 3, 43, 29) - 1.2 * np.sin((c.x - 5) * np.pi / 19) ** 2
    for x in (5, 24, 43):
        c.paint(c.line([(x, 0.8), (x, 31.2)], 0.6), "#c8b890", 2, DULL)
    stripes = mix("#e0d0a8", "#b85040", ramp(np.sin((c.x - 5) * np.pi / 5.43), -0.3, 0.3))
    c.paint(cloth, stripes, 13 - 0.8 * abs(c.y - 16) + 0.4 * c.noise(5, 14), DULL)
    c.paint(c.line([(3, 16), (45, 16)], 0.8), "#6c4428", 13.5, WOOD)


def log(c):
    shape = np.minimum(c.line([(5, 9), (27, 7)], 3.6), 13 - abs(c.x - 16))
    bark = c.noise(8, 1.2)
    c.paint(shape, mix("#6c482c", "#9c7044", bark + 0.5), 2 + rounded(shape, 3.6) + 0.3 * bark)


def flame(c, radius, z):
    for share, color in ((1, "#e04810"), (0.72, "#ffa028"), (0.4, "#fff4b8")):
        shape = c.disc(8, 8, radius * share) + 0.25 * radius * share * c.grain
        c.paint(shape, color, z, DULL, color)


def campfire(c):
    c.paint(c.disc(8, 8, 6.5), "#302424", 1, DULL)
    for angle in np.arange(9) * 2 * np.pi / 9:
        rock = c.disc(8 + 6 * np.cos(angle), 8 + 6 * np.sin(angle), 2)
        c.paint(rock, c.pick(*MASONRY), 1.5 + rounded(rock, 2))
    flame(c, 4, 2)


def torch(c):
    iron(c, join(c.line([(8, 0), (8, 6)], 1), c.disc(8, 8, 3.6)), 2)
    flame(c, 2.8, 3)


def candle(c):
    c.paint(c.disc(8, 8, 3.2), "#e0b050", 2 + rounded(c.disc(8, 8, 3.2), 1))
    flame(c, 1.9, 3)


def mushrooms(c):
    for x, y, radius in ((6, 6, 2.8), (11.5, 9, 2), (6.5, 12, 1.5), (12, 3.5, 1.2)):
        cap = c.disc(x, y, radius)
        glow = mix("#106878", "#70f0d8", cap / radius)
        c.paint(cap, "#307078", 2 + rounded(cap, radius), glow=glow)


# Each painter, with the columns and rows of tiles that it fills and how many variants it has.
STAMPS = [
    (clearing, 5, 5, 1),
    (tree, 3, 3, 1), (pond, 3, 3, 1), (rug, 3, 2, 1), (tent, 3, 2, 1), (table, 2, 2, 1),
    (bed, 1, 2, 1), (log, 2, 1, 1), (grass, 1, 1, 5), (cobbles, 1, 1, 6), (planks, 1, 1, 4),
    (wall, 1, 1, 5), (flags, 1, 1, 3), (flowers, 1, 1, 2), (bush, 1, 1, 2),
    *((one, 1, 1, 1) for one in (window, barrel, crate, campfire, torch, candle, mushrooms)),
]  # fmt: skip


def maps_of(c):
    """Colour, height and glow, each with a hard-edged alpha."""
    c.weather(dirt=0.25, wear=0.08)
    cover = c.shrink(c.alpha)[..., None]
    grey = np.repeat(c.height[..., None] / TOP, 3, 2)
    return [
        np.dstack([c.shrink(layer) / np.maximum(cover, 0.25), cover >= 0.5]) * (cover >= 0.5)
        for layer in (c.color, grey, c.glow)
    ]


def draw_tiles(folder):
    """Writes the images. Returns each stamp's variants as arrays of tile numbers, and the size."""
    rows, stamps = 9, {}
    sheets = np.zeros((3, rows * CELL, COLUMNS * CELL, 4))
    free = np.arange(1, rows * COLUMNS + 1).reshape(rows, COLUMNS)
    for painter, wide, tall, variants in STAMPS:
        for _ in range(variants):
            places = np.ndindex(rows - tall + 1, COLUMNS - wide + 1)
            y, x = next((y, x) for y, x in places if free[y : y + tall, x : x + wide].all())
            c = Canvas(wide * CELL, tall * CELL, seed=free[y, x])
            painter(c)
            sheets[:, y * CELL : (y + tall) * CELL, x * CELL : (x + wide) * CELL] = maps_of(c)
            stamps.setdefault(painter.__name__, []).append(free[y : y + tall, x : x + wide].copy())
            free[y : y + tall, x : x + wide] = 0
    color, height, glow = (Image.fromarray(to_bytes(sheet)) for sheet in sheets)
    color.save(folder / "tiles.png", optimize=True)
    height.convert("LA").save(folder / "tiles_h.png", optimize=True)
    glow.save(folder / "tiles_e.png", optimize=True)
    return stamps, color.size


def lay_out(stamps):
    random = np.random.RandomState(2)
    names = ("Ground", "Walls", "Windows", "Floor props", "Props")
    layers = {name: np.zeros((len(PLAN), len(PLAN[0])), np.int64) for name in names}

    def put(layer, name, x, y, flips=0):
        tiles = stamps[name][random.randint(len(stamps[name]))][max(-y, 0) :]
        place = layers[layer][max(y, 0) :, x:][: len(tiles), : tiles.shape[1]]
        place[:] = tiles[: len(place), : place.shape[1]] | flips

    mirrored, diagonal = 1 << 31, 1 << 29
    for y, x in np.ndindex(layers["Ground"].shape):
        mark = PLAN[y][x]
        meadow = "flowers" if random.rand() < 0.1 else "grass"
        ground = {".": meadow, ",": "cobbles", ":": "flags"}.get(mark, "planks")
        put("Ground", ground, x, y, mirrored * random.randint(2))
        if mark == "#":
            put("Walls", "wall", x, y)
        elif mark in "=|":
            put("Windows", "window", x, y, diagonal * (mark == "|"))
    for layer, props in zip(names[3:], PROPS):
        for name, places in props.items():
            for place in places:
                put(layer, name, *place)
    return layers


def draw(folder):
    stamps, (width, height) = draw_tiles(folder)
    size = f'tilewidth="{CELL}" tileheight="{CELL}"'
    area = f'width="{len(PLAN[0])}" height="{len(PLAN)}"'
    count = width * height // CELL**2
    classes = {stamps[name][0].item() - 1: kind for name, kind in CLASSES.items()}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {area} {size}>',
        f' <tileset firstgid="1" name="inn" {size} tilecount="{count}" columns="{COLUMNS}">',
        f'  <image source="tiles.png" width="{width}" height="{height}"/>',
        *(f'  <tile id="{tile}" type="{kind}"/>' for tile, kind in classes.items()),
        " </tileset>",
    ]
    for number, (name, tiles) in enumerate(lay_out(stamps).items(), 1):
        data = ",\n".join(",".join(map(str, row)) for row in tiles)
        lines += [f' <layer id="{number}" name="{name}" {area}>', '  <data encoding="csv">']
        lines += [data, "</data>", " </layer>"]
    (folder / "inn.tmx").write_text("\n".join([*lines, "</map>", ""]))
