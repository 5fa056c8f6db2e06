"""The files that the commands are timed on. Each is made once, and kept in the build folder."""

import json
import os
from pathlib import Path

import cv2
import numpy as np

CORPUS = os.environ.get("CORPUS")


def fractal(side, seed, slope):
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(side, side)))
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side))
    field = np.fft.irfft2(spectrum / (frequency + 4 / side) ** slope)
    return ((field - field.min()) / np.ptp(field)).astype(np.float32)


def material():
    """Height, colour, normal and roughness at 2048x2048, as floats in OpenCV's channel order."""
    if CORPUS:
        def read(name, flag):
            path = f"{CORPUS}/materials/red_bricks_04/red_bricks_04_{name}_2k.jpg"
            return cv2.imread(path, flag).astype(np.float32) / 255
        return {"h": read("disp", 0), "c": read("diff", 1), "n": read("nor_gl", 1),
                "r": read("rough", 0)}
    height = fractal(2048, 1, 1.7)
    down, right = np.gradient(height * 60)
    normal = np.dstack([np.ones_like(height), down, -right])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    return {"h": height, "c": np.dstack([fractal(2048, 2 + i, 1.3) for i in range(3)]),
            "n": normal / 2 + 0.5, "r": fractal(2048, 5, 1.2)}


def sized(image, side):
    """Each copy is rolled, so that no compressor finds pixels again in their row or column."""
    if side <= len(image):
        return image[:side, :side]
    count = side // len(image)
    return np.vstack([np.hstack([np.roll(image, (97 * across, 97 * down), (0, 1))
                                 for across in range(count)]) for down in range(count)])


def stored(image, depth):
    if depth == 8:
        return np.rint(image * 255).astype(np.uint8)
    # A slight blur fills the low bits, as in a real 16-bit map.
    return np.rint(cv2.GaussianBlur(image, (3, 3), 0.6) * 65535).astype(np.uint16)


def save(path, image):
    """With libpng's own choice of filters and effort, as paint programs save."""
    cv2.imwrite(str(path), image, [cv2.IMWRITE_PNG_COMPRESSION, 6])


def made_once(make):
    def folder_of(*arguments):
        name = "-".join([make.__name__, "bricks" if CORPUS else "fractal", *map(str, arguments)])
        folder = Path(name).resolve()
        if not folder.exists():
            partial = folder.with_suffix(".partial")
            partial.mkdir(exist_ok=True)
            make(partial, *arguments)
            partial.rename(folder)
        return folder
    return folder_of


def write_scene(path, lights, **settings):
    path.write_text(json.dumps({"lights": lights, **settings}))


def spread_lights(count, radius):
    places = np.random.default_rng(count).uniform(5, 95, (count, 2))
    return [{"position": [f"{x:.2f}%", f"{y:.2f}%", "15%"], "radius": radius,
             "intensity": min(2 / count, 1)} for x, y in places]


@made_once
def maps(folder, side, depth):
    images = {name: stored(image, depth) for name, image in material().items()}
    top = np.iinfo(images["h"].dtype).max
    images["s"] = np.where(images["h"] > np.median(images["h"]), top, 0).astype(images["h"].dtype)
    for name, image in images.items():
        save(folder / f"{name}.png", sized(image, side))
    lit = {"color": "c.png", "normal": "n.png"}
    write_scene(folder / "plain.json", spread_lights(8, "150%"), maps=lit, material="metal")
    write_scene(folder / "styled.json", spread_lights(8, "150%"), maps=lit, material="metal",
                style={"bands": 4, "palette": "ega", "dither": True})
    lamp = spread_lights(1, "150%")[0]
    for name, size in ("shadows", 0), ("soft", 10):
        write_scene(folder / f"{name}.json", [{**lamp, "shadows": True, "size": size}],
                    maps={**lit, "height": "h.png"}, height_scale=40)
    write_scene(folder / "flicker.json", [{**lamp, "flicker": "torch"}], maps=lit,
                animation={"frames": 4})
    rooms = ["".join("T" if x % 16 == y % 16 == 1 else "#" if x % 16 == 8 and y % 8 else "."
                     for x in range(side // 16)) for y in range(side // 16)]
    write_scene(folder / "tiles.json", [], maps=lit, tiles={"map": rooms, "legend": {
        ".": {}, "T": {"light": "#ffb060"}, "#": {"opacity": 1, "solid": True}}})


def cut_out(image, index, side):
    y, x = index * 131 % (2048 - side), index * 379 % (2048 - side)
    return image[y:y + side, x:x + side]


def blob(side):
    y, x = np.mgrid[:side, :side] - side / 2
    edge = side * (0.38 + 0.08 * np.sin(5 * np.arctan2(y, x)))
    return np.rint(np.clip(edge - np.hypot(x, y), 0, 1) * 255).astype(np.uint8)


@made_once
def sprites(folder, count):
    images = {name: stored(image, 8) for name, image in material().items()}
    for i in range(count):
        save(folder / f"{i}_h.png", cut_out(images["h"], i, 64))
        save(folder / f"{i}_n.png", cut_out(images["n"], i, 64))


@made_once
def assets(folder):
    """2,000 files: sprites of three sizes with their normal maps, and a texture set in every 50."""
    images = {name: stored(image, 8) for name, image in material().items()}
    for i in range(1000):
        side = 1024 if i % 50 == 0 else (32, 64, 128)[i % 3]
        alpha = [] if side == 1024 else [blob(side)]
        save(folder / f"{i}.png", np.dstack([cut_out(images["c"], i, side), *alpha]))
        save(folder / f"{i}_n.png", np.dstack([cut_out(images["n"], i, side), *alpha]))


@made_once
def sheet(folder):
    color = stored(material()["c"], 8)
    save(folder / "sheet.png",
         np.hstack([np.dstack([cut_out(color, i, 258), blob(258)]) for i in range(11)]))


@made_once
def large_sprite(folder):
    save(folder / "sprite.png", np.dstack([stored(material()["c"], 8), blob(2048)]))


@made_once
def room(folder):
    for name in "cn":
        save(folder / f"{name}.png", stored(material()[name], 8)[:720, :1280])
    lit = {"color": "c.png", "normal": "n.png"}
    torch = {"position": [640, 360, 60], "radius": 200, "color": "#ffb060", "flicker": "torch"}
    write_scene(folder / "torch.json", [torch], maps=lit)
    for count in (100, 1000):
        write_scene(folder / f"{count}.json", spread_lights(count, 200), maps=lit)


def pixel_sheet():
    """The project's sprites in cells of 64x64, each time with their channels in another order."""
    paths = sorted(Path(__file__).parents[3].glob("testdata/sprites/*.png"))
    sprites = [cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in paths]
    sheet, chance = np.zeros((2048, 2048, 4), np.uint8), np.random.default_rng(1)
    for y in range(0, 2048, 64):
        for x in range(0, 2048, 64):
            sprite = sprites[chance.integers(len(sprites))][..., [*chance.permutation(3), 3]]
            sheet[y:y + sprite.shape[0], x:x + sprite.shape[1]] = sprite
    return sheet


@made_once
def formats(folder):
    for name in "n.bmp", "n.jpg":
        cv2.imwrite(str(folder / name), stored(material()["n"], 8))
    save(folder / "pixels.png", pixel_sheet())


@made_once
def terrain(folder):
    save(folder / "h.png", sized(stored(material()["h"], 8), 16384))


CORPUS_ART = [
    ("16-bit terrain", "materials/terrain_srtm_n48e009/N48E009_metres.derived.png", False),
    ("16-bit metal", "materials/metal_plate_height/metal_plate_disp_1k.png", False),
    ("indexed leaves", "materials/leaves/leaves_depth.png", False),
    ("rock as JPEG", "materials/rock058/displacement.jpg", False),
    ("flat scenery", "sprites/background_parallax/flattened.derived.png", False),
    ("16-bit onyx", "materials/onyx015/Onyx015_1K-PNG_NormalGL.png", True),
    ("leaves", "materials/leaves/leaves_normal.png", True),
    ("a sprite sheet", "sprites/gdquest_sheet/spritesheet_n.png", True),
]


def other_art():
    """What each is, its path from the folder of `formats`, and whether it is a normal map."""
    return [(what, f"{CORPUS}/{path}", is_normal_map)
            for what, path, is_normal_map in CORPUS_ART if CORPUS] + [
        ("2048x2048 as JPEG", "n.jpg", True), ("2048x2048 as BMP", "n.bmp", True),
        ("2048x2048 of pixel art", "pixels.png", False)]
