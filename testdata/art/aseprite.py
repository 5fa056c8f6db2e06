"""Writes an indexed Aseprite file, after the editor's docs/ase-file-specs.md."""
import zlib
from struct import pack

LAYER, CEL, TAGS, PALETTE = 0x2004, 0x2005, 0x2018, 0x2019
VISIBLE, EDITABLE, COMPRESSED_IMAGE = 1, 2, 2


def chunk(kind, data):
    return pack("<IH", len(data) + 6, kind) + data


def string(text):
    return pack("<H", len(text.encode())) + text.encode()


def palette_chunk(colors):
    entries = b"".join(b"\0\0" + bytes.fromhex(color) + b"\xff" for color in colors)
    return chunk(PALETTE, pack("<III8x", len(colors), 0, len(colors) - 1) + entries)


def layer_chunk(name):
    return chunk(LAYER, pack("<HHH4xHB3x", VISIBLE | EDITABLE, 0, 0, 0, 255) + string(name))


def tags_chunk(tags):
    data, first = pack("<H8x", len(tags)), 0
    for name, (_, frames) in tags.items():
        data += pack("<HH13x", first, first + len(frames) - 1) + string(name)
        first += len(frames)
    return chunk(TAGS, data)


def cel_chunk(layer, indices):
    rows, columns = indices.nonzero()
    cut = indices[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    head = pack("<HhhBH7x", layer, columns.min(), rows.min(), 255, COMPRESSED_IMAGE)
    return chunk(CEL, head + pack("<HH", *cut.shape[::-1]) + zlib.compress(cut.tobytes(), 9))


def save(path, colors, tags):
    """`tags` has (milliseconds, frames) for each name. A frame has an array of palette indices
    for each layer's name, from back to front. Index 0 is transparent."""
    frames = [(duration, frame) for duration, frames in tags.values() for frame in frames]
    layers = frames[0][1]
    height, width = next(iter(layers.values())).shape
    body, chunks = b"", [palette_chunk(colors), *map(layer_chunk, layers), tags_chunk(tags)]
    for duration, frame in frames:
        chunks += [cel_chunk(*cel) for cel in enumerate(frame.values())]
        data = b"".join(chunks)
        body += pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), duration, len(chunks)) + data
        chunks = []
    header = pack("<IHHHHHIH", len(body) + 128, 0xA5E0, len(frames), width, height, 8, 1, 100)
    header += pack("<12xHBB4xHH84x", len(colors), 1, 1, 16, 16)
    path.write_bytes(header + body)
