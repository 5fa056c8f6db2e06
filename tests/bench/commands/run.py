"""Times the commands beside other tools, and prints Markdown tables. Arguments pick the tables."""

import os
import re
import sys
from contextlib import chdir
from glob import glob
from typing import NamedTuple

import inputs
import opencv
from timing import figure, heading, peak_megabytes, race, row

QUICK_VIPS = "peer.png[compression=1]"
QUICK_MAGICK = "-define png:compression-level=1 -define png:compression-filter=0 peer.png"


class Job(NamedTuple):
    line: str
    reads: str
    peers: dict = {}
    output: str = "out.png"

    def command(self):
        return f"wick {self.line} --threads 2" + (f" -o {self.output}" if self.output else "")


JOBS = [
    Job("normal h.png", "h.png", {"OpenCV": opencv.normal}),
    Job("normal h.png --blur 4", "h.png", {"OpenCV": opencv.blurred_normal}),
    Job("normal c.png --wrap xy --strength auto", "c.png"),
    Job("normal h.png --bevel 8 --grid 32x32", "h.png"),
    Job("convert n.png --flip-green", "n.png", {
        "OpenCV": opencv.flip_green,
        "libvips": f"vips boolean_const n.png {QUICK_VIPS} eor '0 255 0'",
        "ImageMagick": f"convert n.png -channel G -negate {QUICK_MAGICK}"}),
    Job("convert n.png --to-green directx --from-green opengl", "n.png"),
    Job("convert n.png --normalize", "n.png", {"OpenCV": opencv.normalize}),
    Job("convert n.png --strength 2 --to ag", "n.png"),
    Job("convert n.png --to-world --surface 0,1,0", "n.png"),
    Job("convert n.png --mirror x", "n.png", {"OpenCV": opencv.mirror}),
    Job("convert n.png --rotate 90", "n.png", {"OpenCV": opencv.rotate}),
    Job("convert n.png --resize 50%", "n.png", {"OpenCV": opencv.halve}),
    Job("blend n.png n.png", "n.png n.png", {"OpenCV": opencv.blend}),
    Job("pack --specular h.png --gloss r.png --stencil s.png", "h.png r.png s.png", {
        "OpenCV": opencv.pack,
        "libvips": f"vips bandjoin 'h.png r.png s.png' {QUICK_VIPS}",
        "ImageMagick": f"convert h.png r.png s.png -combine {QUICK_MAGICK}"}),
    Job("unpack c.png", "c.png", {"OpenCV": opencv.unpack}, "out_{channel}.png"),
    Job("decode n.png", "n.png", {"OpenCV": opencv.decode}, "out.pfm"),
    Job("encode v.pfm", "", {"OpenCV": opencv.encode}),
    Job("bake plain.json", "c.png n.png"),
    Job("bake styled.json", "c.png n.png"),
    Job("bake shadows.json", "c.png n.png h.png"),
    Job("bake tiles.json", "c.png n.png"),
    Job("check n.png --as normal", "n.png", output=""),
]


def output_bytes(stem):
    return sum(os.path.getsize(path) for path in glob(f"{stem}*.png"))


def clear_outputs():
    """Replacing a file makes some file systems flush it, which would time the disk."""
    for path in glob("out*.*") + glob("peer*.*") + glob("out/*") + glob("peer/*"):
        os.remove(path)


def supply_vectors():
    race(["wick decode n.png -o v.pfm"], 1)


def peers():
    heading("2048x2048, 8 bits", "ms", "Fastest peer", "Speed", "Size", "Of libpng's read", "MB")
    with chdir(inputs.maps(2048, 8)):
        supply_vectors()
        for job in JOBS:
            ours, read, *others = race(
                [job.command(), f"read_png {job.reads}", *job.peers.values()], 5, clear_outputs)
            against = ["", "", ""]
            if others:
                theirs, name = min(zip(others, job.peers))
                clear_outputs()
                race([job.command(), job.peers[name]], 1)
                size = output_bytes("out") and f"{output_bytes('out') / output_bytes('peer'):.2f}"
                against = [f"{name} {figure(theirs)}", f"**{theirs / ours:.1f}x**", size or ""]
            row(f"`{job.line}`", figure(ours), *against, f"{ours / read:.2f}" if job.reads else "",
                f"{peak_megabytes(job.command()):.0f}")


def sizes():
    cases = [(32, 8, 30), (32, 16, 30), (2048, 16, 2), (8192, 8, 1), (8192, 16, 1)]
    columns = []
    for side, depth, rounds in cases:
        with chdir(inputs.maps(side, depth)):
            supply_vectors()
            columns.append([race([job.command(), *list(job.peers.values())[:side > 32]], rounds,
                                 clear_outputs) for job in JOBS])
            os.remove("v.pfm")
    heading("ms (OpenCV's)", *(f"{side}, {depth} bits" for side, depth, _ in cases))
    for job, times in zip(JOBS, zip(*columns)):
        row(f"`{job.line}`", *(figure(ours) + "".join(f" ({figure(peer)})" for peer in others)
                               for ours, *others in times))
    row("An empty process", figure(race(["true"], 100)[0]), *[""] * (len(cases) - 1))


def sprite_batches():
    def each(job, pattern):
        return lambda: [job(name, f"peer/{name}") for name in glob(pattern)]
    with chdir(inputs.sprites(1000)):
        os.makedirs("peer", exist_ok=True)
        mogrify = "mogrify -path peer -define png:compression-level=1 -channel G -negate *_n.png"
        for line, others in [("normal *_h.png", {"OpenCV": each(opencv.normal, "*_h.png")}),
                             ("convert *_n.png --flip-green", {
                                 "OpenCV": each(opencv.flip_green, "*_n.png"),
                                 "ImageMagick": mogrify})]:
            ours, *times = race([f"wick {line} --threads 2 -o out/", *others.values()], 5,
                                clear_outputs)
            theirs, name = min(zip(times, others))
            row(f"`{line}`, 1,000 sprites of 64x64", figure(ours),
                f"{name}'s loop {figure(theirs)} ms: **{theirs / ours:.1f}x**")


def animation():
    with chdir(inputs.room()):
        race(["wick bake torch.json -o frames/%02d.png",
              "ffmpeg -v error -y -i frames/%02d.png -f rawvideo -pix_fmt rgb24 frames.rgb"], 1)
        ours, theirs = race([
            "wick bake torch.json --threads 2 -o out.png",
            "ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 1280x720 -r 12 -i frames.rgb"
            " -threads 2 -f apng peer.png"], 5, clear_outputs)
        race(["wick bake torch.json -o out.png"], 1)
        row("`bake`, a 24-frame 1280x720 APNG of one torch", figure(ours),
            f"ffmpeg only encoding {figure(theirs)} ms: **{theirs / ours:.1f}x**,"
            f" at {output_bytes('out') / output_bytes('peer'):.2f} of its size")


def jobs():
    heading("Job", "ms", "Against")
    sprite_batches()
    animation()
    with chdir(inputs.sheet()):
        plain = "wick normal sheet.png --threads 2 -o out.png"
        flat, narrow, wide = race([plain, f"{plain} --bevel 4", f"{plain} --bevel 200"], 15,
                                  clear_outputs)
        row("`normal --bevel 4` and `200`, a 2838x258 sheet", f"{figure(narrow)}, {figure(wide)}",
            f"{narrow / flat:.1f}x and {wide / flat:.1f}x the time of the plain gradient")
    with chdir(inputs.assets()):
        line = "wick check . --threads 2"
        ours, read = race([line, "read_png *.png"], 5)
        row("`check`, 2,000 sprites and textures", figure(ours),
            f"{ours / read:.2f}x the time of libpng's read; {peak_megabytes(line):.0f} MB")
    with chdir(inputs.terrain()):
        line = "wick normal h.png --threads 2 -o /dev/null"
        row("`normal`, 16384x16384", figure(race([line], 1)[0]), f"{peak_megabytes(line):.0f} MB")


def growth():
    def compare(what, few, many):
        lines = [f"wick {line} --threads 2" for line in (few, many)]
        small, large = race(lines, 3, clear_outputs)
        row(what, f"{figure(small)}, {figure(large)}", f"{large / small:.1f}x",
            ", ".join(f"{peak_megabytes(line):.0f}" for line in lines))
    heading("Ten times the", "ms", "Time", "MB")
    with chdir(inputs.room()):
        compare("Lights, 100 to 1,000", "bake 100.json -o out.png", "bake 1000.json -o out.png")
        compare("Frames, 24 to 240", "bake torch.json -o out.png",
                "bake torch.json --frames 240 -o out.png")
    with chdir(inputs.sprites(1000)):
        compare("Files, 100 to 1,000", "normal *0_h.png -o out/", "normal *_h.png -o out/")


if __name__ == "__main__":
    JOBS = [job for job in JOBS if re.search(os.environ.get("ONLY", ""), job.line)]
    os.environ.update(VIPS_CONCURRENCY="2", MAGICK_THREAD_LIMIT="2")
    TABLES = {table.__name__: table for table in (peers, jobs, growth, sizes)}
    for chosen in sys.argv[1:] or TABLES:
        TABLES[chosen]()
