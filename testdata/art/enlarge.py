"""enlarge.py SCALE OUTPUT INPUT...: sets pictures side by side, with every pixel enlarged.

A browser would blur pixel art that it had to enlarge itself. No colour changes here.
"""
import sys

from PIL import Image, ImageSequence

GAP = 4


def side_by_side(images):
    if len(images) == 1:
        return images[0]
    width = sum(image.width + GAP for image in images) - GAP
    row = Image.new("RGBA", (width, max(image.height for image in images)))
    left = 0
    for image in images:
        row.paste(image.convert("RGBA"), (left, row.height - image.height))
        left += image.width + GAP
    return row


scale, output, *paths = sys.argv[1:]
movies = [[frame.copy() for frame in ImageSequence.Iterator(Image.open(path))] for path in paths]
longest = max(movies, key=len)
rows = [side_by_side([movie[i % len(movie)] for movie in movies]) for i in range(len(longest))]
size = tuple(side * int(scale) for side in rows[0].size)
first, *rest = (row.resize(size, Image.NEAREST) for row in rows)
first.save(
    output,
    save_all=bool(rest),
    append_images=rest,
    optimize=True,
    duration=longest[0].info.get("duration"),
)
