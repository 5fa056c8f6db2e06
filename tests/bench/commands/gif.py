"""A lit 24-frame 640x360 GIF, lighting included, beside ffmpeg encoding the same frames."""

import json
import os
import subprocess
from pathlib import Path

import numpy
from PIL import Image, ImageSequence

from timing import figure, heading, peak_megabytes, race, row, words

SIZE = (640, 360)
WALL = Path(__file__).parents[3] / "testdata/wall/wall.png"
CORPUS = Path(os.environ.get("CORPUS", ""))
PICTURES = {
    "Plain grey": [None],
    "Pixel art": [WALL],
    "Flat scenery": sorted(CORPUS.glob("sprites/background_parallax/flattened*.png")),
    "Photographed bricks": sorted(CORPUS.glob("materials/red_bricks_04/*diff*")),
}
FFMPEG = ("ffmpeg -v error -y -framerate 12 -i frames/%d.png "
          "-filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse peer.gif")


def write_scene(picture, frames):
    art = Image.open(picture).convert("RGB") if picture else Image.new("RGB", SIZE, "#b0b0b0")
    art.resize(SIZE, Image.NEAREST if picture == WALL else Image.LANCZOS).save("art.png")
    path = [[0, [140, 150, 60]], [frames / 24, [500, 210, 60]], [frames / 12, [140, 150, 60]]]
    Path("scene.json").write_text(json.dumps({
        "maps": {"color": "art.png", "normal": "auto"},
        "ambient": "#262c44",
        "animation": {"frames": frames, "fps": 12},
        "lights": [
            {"position": {"keys": path}, "radius": 320, "falloff": "smooth", "color": "#ffa458",
             "intensity": 1.8},
            {"position": [560, 60, 50], "radius": 220, "falloff": "smooth", "color": "#30b0e0"}]}))


def psnr(path):
    errors = []
    for index, frame in enumerate(ImageSequence.Iterator(Image.open(path))):
        exact = numpy.asarray(Image.open(f"frames/{index}.png").convert("RGB"), float)
        errors.append(numpy.mean((numpy.asarray(frame.convert("RGB"), float) - exact) ** 2))
    assert len(errors) == 24
    return 10 * numpy.log10(255 ** 2 / numpy.mean(errors))


def main():
    heading("Picture", "wick, ms", "ffmpeg, ms", "Speed", "PSNR, dB", "ffmpeg's", "Size",
            "MB at 24, 240 frames")
    bake = "wick bake scene.json --threads 2 -o "
    for name, found in PICTURES.items():
        if not found:
            continue
        write_scene(found[0], 24)
        subprocess.run(words(bake + "frames/%d.png"), check=True)
        ours, theirs = race([bake + "out.gif", FFMPEG], 3)
        quality, size = psnr("out.gif"), os.path.getsize("out.gif") / os.path.getsize("peer.gif")
        short = peak_megabytes(bake + "out.gif")
        write_scene(found[0], 240)
        row(name, figure(ours), figure(theirs), f"{theirs / ours:.1f}x", f"{quality:.1f}",
            f"{psnr('peer.gif'):.1f}", f"{size:.2f}x",
            f"{short:.0f}, {peak_megabytes(bake + 'long.gif'):.0f}")


if __name__ == "__main__":
    main()
