"""Formats, derived maps and styles, on a sprite and at 4096x4096. These have no peer."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from timing import figure, heading, race, row, words

CORPUS = Path(os.environ.get("CORPUS", ""))
OWN_SPRITE = Path(__file__).parents[3] / "testdata/sprites/knight.png"
LIGHT = {"position": ["30%", "20%", "40%"], "shadows": True}
SCENES = {
    "lit": {"lights": [{"position": LIGHT["position"]}]},
    "derived": {"maps": dict.fromkeys(["normal", "height", "occlusion", "specular"], "auto"),
                "lights": [LIGHT]},
    "ramps": {"style": {"ramps": "auto"}, "lights": [{"position": LIGHT["position"]}]},
    "walls": {"walls": {"polygons": [[["40%", "40%"], ["60%", "40%"], ["50%", "60%"]]]},
              "lights": [LIGHT]},
    "layer": {"layers": [{"maps": {"color": "art.png", "normal": "auto"}, "position": [8, 8, 4]}],
              "lights": [{"position": LIGHT["position"]}]},
}
JOBS = [
    "export art.png -o out.png",
    "export art.png --background 222034 -o out.gif",
    "export art.png -o out.webp",
    "export art.gif -o out.png",
    "export art.webp -o out.png",
    "export art.psd -o out.png",
    "export art.png --bleed 4 -o out.png",
    "export art.png --scale 2 -o out.png",
    "export art.png --compress small -o out.png",
    "normal art.png --auto -o out.png",
    "normal art.png --auto --snap 9 -o out.png",
    "normal art.png --left art.png --top normal.png -o out.png",
    "convert normal.png --level -o out.png",
    "height normal.png -o out.png",
    "occlusion height.png -o out.png",
    "specular art.png -o out.png",
    "compare art.png art.webp",
    "bake lit.json art.png --normal normal.png -o out.png",
    "bake lit.json art.png --normal normal.png --guides -o out.png",
    "bake lit.json few.png --normal normal.png --palette art -o out.png",
    "bake ramps.json few.png --normal normal.png -o out.png",
    "bake derived.json art.png -o out.png",
    "bake walls.json art.png -o out.png",
    "bake layer.json art.png -o out.png",
]


def write_inputs(side):
    """One painted sprite, or at the large size a crowd of it at several sizes."""
    found = CORPUS / "sprites/godot_head/godot.png"
    sprite = Image.open(found if found.exists() else OWN_SPRITE).convert("RGBA")
    art, cell = Image.new("RGBA", (side, side)), min(side, 256)
    for index in range((side // cell) ** 2):
        size = cell - index * 37 % (cell // 2)
        art.paste(sprite.resize((size, size)), (index * cell % side, index * cell // side * cell))
    art.save("art.png", compress_level=3)
    art.quantize(24, dither=Image.NONE).save("few.png", compress_level=3)
    for name, scene in SCENES.items():
        Path(f"{name}.json").write_text(json.dumps(scene))
    for line in ("wick export art.png -o art.gif", "wick export art.png -o art.webp",
                 "convert art.png -compress RLE art.psd", "wick normal art.png --auto -o normal.png",
                 "wick height normal.png -o height.png"):
        subprocess.run(words(line), check=True, stderr=subprocess.DEVNULL)


def main():
    times = []
    for side, rounds in (32, 20), (4096, 2):
        write_inputs(side)
        times.append([race([f"wick {job} --threads 2", "true"], rounds, lambda: shutil.rmtree(
            "out", ignore_errors=True)) for job in (job.replace(" out.", " out/a.") for job in JOBS)])
    heading("Job", "32x32, ms", "Of an empty process", "4096x4096, ms")
    for job, (small, empty), (large, _) in zip(JOBS, *times):
        row(f"`{job}`", figure(small), f"{small / empty:.1f}x", figure(large))


if __name__ == "__main__":
    main()
