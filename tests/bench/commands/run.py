"""Times the commands beside other tools, and prints Markdown tables. Arguments pick the tables."""

import os
import re
import shlex
import sys
from contextlib import chdir
from functools import partial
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
    largest: int = 8192  # past this side, the output would be over the limit

    def command(self):
        return f"wick {self.line} --threads 2" + (f" -o {self.output}" if self.output else "")


JOBS = [
    Job("normal h.png", "h.png", {"OpenCV": opencv.normal}),
    Job("normal h.png --blur 4", "h.png", {"OpenCV": partial(opencv.normal, blur=4)}),
    Job("normal h.png --depth 16", "h.png"),
    Job("normal h.png --compress fast", "h.png", {"OpenCV": opencv.normal}),
    Job("normal h.png --compress small", "h.png"),
    Job("normal c.png --channel g --invert --kernel scharr", "c.png"),
    Job("normal c.png --wrap xy --strength auto", "c.png"),
    Job("normal h.png --bevel 8 --grid 32x32", "h.png"),
    Job("height n.png", "n.png", {"OpenCV": opencv.height}),
    Job("specular c.png --levels 64,224 --blur 1", "c.png", {"OpenCV": opencv.specular}),
    Job("convert n.png --flip-green", "n.png", {
        "OpenCV": opencv.flip_green,
        "libvips": f"vips boolean_const n.png {QUICK_VIPS} eor '0 255 0'",
        "ImageMagick": f"convert n.png -channel G -negate {QUICK_MAGICK}"}),
    Job("convert n.png --to-green directx --from-green opengl", "n.png"),
    Job("convert n.png --normalize", "n.png", {"OpenCV": opencv.normalize}),
    Job("convert n.png --strength 2 --to ag", "n.png"),
    Job("convert n.png --undo-gamma darkened --rebuild-z --force", "n.png"),
    Job("convert n.png --to-world --surface 0,1,0", "n.png"),
    Job("convert n.png --to-tangent --surface 0,1,0", "n.png"),
    Job("convert n.png --mirror x", "n.png", {"OpenCV": partial(opencv.mirror, True, False)}),
    Job("convert n.png --mirror y", "n.png", {"OpenCV": partial(opencv.mirror, False, True)}),
    Job("convert n.png --rotate 180", "n.png", {"OpenCV": partial(opencv.mirror, True, True)}),
    Job("convert n.png --rotate 90", "n.png", {"OpenCV": opencv.rotate}),
    Job("convert n.png --resize 50%", "n.png", {"OpenCV": partial(opencv.resize, 0.5)}),
    Job("convert n.png --resize 125%", "n.png", {"OpenCV": partial(opencv.resize, 1.25)}),
    Job("blend n.png n.png", "n.png n.png", {"OpenCV": opencv.blend}),
    Job("pack --specular h.png --gloss r.png --stencil s.png", "h.png r.png s.png", {
        "OpenCV": opencv.pack,
        "libvips": f"vips bandjoin 'h.png r.png s.png' {QUICK_VIPS}",
        "ImageMagick": f"convert h.png r.png s.png -combine {QUICK_MAGICK}"}),
    Job("pack --layout unity-mask --occlusion c.png:luma --roughness r.png", "c.png r.png"),
    Job("unpack c.png", "c.png", {"OpenCV": opencv.unpack}, "out_{channel}.png"),
    Job("decode n.png", "n.png", {"OpenCV": opencv.decode}, "out.pfm"),
    Job("decode n.png --normalize --format csv", "n.png", output="/dev/null"),
    Job("encode v.pfm", "", {"OpenCV": opencv.encode}),
    Job("encode v.pfm --encoding ag", ""),
    Job("bake plain.json", "c.png n.png"),
    Job("bake styled.json", "c.png n.png"),
    Job("bake shadows.json", "c.png n.png h.png"),
    Job("bake soft.json --pass shadow", "c.png n.png h.png"),
    Job("bake tiles.json", "c.png n.png"),
    Job("bake plain.json --normal auto --grid 32x32", "c.png"),
    Job("bake flicker.json", "c.png n.png"),
    Job("bake flicker.json --sheet", "c.png n.png"),
    Job("preview n.png", "n.png"),
    Job("preview n.png --contact", "n.png", largest=2048),
    Job("check n.png --as normal", "n.png", output=""),
    Job("check h.png --as height --wrap xy", "h.png", output=""),
]


def output_bytes(stem):
    return sum(os.path.getsize(path) for path in glob(f"{stem}*.png"))


def clear_outputs():
    """Replacing a file makes some file systems flush it, which would time the disk."""
    for path in glob("out*.*") + glob("peer*.*") + glob("out/*") + glob("peer/*"):
        os.remove(path)


def supply_vectors():
    race(["wick decode n.png -o v.pfm"], 1)


def compare(job):
    """The cells for wick's time, the fastest peer, their ratios, and the time against reading."""
    ours, read, *others = race([job.command(), f"read_png {job.reads}", *job.peers.values()], 5,
                               clear_outputs)
    against = ["", "", ""]
    if others:
        theirs, name = min(zip(others, job.peers))
        clear_outputs()
        race([job.command(), job.peers[name]], 1)
        size = output_bytes("out") and f"{output_bytes('out') / output_bytes('peer'):.2f}"
        against = [f"{name} {figure(theirs)}", f"**{theirs / ours:.1f}x**", size or ""]
    return [figure(ours), *against, f"{ours / read:.2f}" if job.reads else ""]


COMPARED = "ms", "Fastest peer", "Speed", "Size", "Of libpng's read"


def peers():
    heading("2048x2048, 8 bits", *COMPARED, "MB")
    with chdir(inputs.maps(2048, 8)):
        supply_vectors()
        for job in JOBS:
            row(f"`{job.line}`", *compare(job), f"{peak_megabytes(job.command()):.0f}")


def art():
    heading("Other inputs", *COMPARED)
    with chdir(inputs.formats()):
        for what, path, is_normal_map in inputs.other_art():
            command, peer = (("convert --flip-green", opencv.flip_green) if is_normal_map
                             else ("normal", opencv.normal))
            job = Job(f"{command} {shlex.quote(path)}", shlex.quote(path) * path.endswith(".png"),
                      {"OpenCV": partial(peer, path)})
            row(f"`{command}`, {what}", *compare(job))


def time_sprite(job):
    ours, empty = race([job.command(), "true"], 50, clear_outputs)
    return ours, f" ({ours / empty:.1f}x)"


def time_large(job, rounds):
    ours, *others = race([job.command(), *list(job.peers.values())[:1]], rounds, clear_outputs)
    if rounds == 1 and ours < 20e3:
        ours = min(ours, *race([job.command()], 1, clear_outputs))
    return ours, "".join(f" ({figure(peer)})" for peer in others)


def time_jobs(side, depth):
    """For each job, its time and what stands after that in its cell; or None."""
    timer = time_sprite if side == 32 else partial(time_large, rounds=3 if side == 2048 else 1)
    with chdir(inputs.maps(side, depth)):
        supply_vectors()
        times = [timer(job) if side <= job.largest else None for job in JOBS]
        os.remove("v.pfm")
        clear_outputs()
    return times


def sizes():
    times = {(side, depth): time_jobs(side, depth) for side in (32, 2048, 8192) for depth in (8, 16)}
    shown = [case for case in times if case != (2048, 8)]
    heading("ms", *(f"{side}, {depth} bits" for side, depth in shown), "Growth")
    for index, job in enumerate(JOBS):
        of = {case: column[index] for case, column in times.items() if column[index]}
        growth = [of[8192, depth][0] / of[2048, depth][0] / 16 for depth in (8, 16)
                  if (8192, depth) in of]
        row(f"`{job.line}`",
            *(figure(of[case][0]) + of[case][1] if case in of else "" for case in shown),
            f"{max(growth):.2f}" if growth else "")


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
    with chdir(inputs.terrain()):
        line = "wick normal h.png --threads 2 -o /dev/null"
        row("`normal`, 16384x16384", figure(race([line], 1)[0]), f"{peak_megabytes(line):.0f} MB")


def gate():
    heading("Job", "ms", "Against")
    with chdir(inputs.assets()):
        line = "wick check . --threads 2"
        ours, read = race([line, "read_png *.png"], 5)
        row("`check`, 2,000 sprites and textures", figure(ours),
            f"{ours / read:.2f}x the time of libpng's read; {peak_megabytes(line):.0f} MB")
    with chdir(inputs.maps(2048, 8)):
        race(["wick convert n.png --strength 1.2 -o steeper.png"], 1)
        for what, files in ("that are the same", "n.png n.png"), ("that differ", "n.png steeper.png"):
            ours, theirs = race([f"wick compare {files} --threads 2",
                                 f"compare -metric AE {files} null:"], 3)
            row(f"`compare`, two 2048x2048 PNGs {what}", figure(ours),
                f"ImageMagick {figure(theirs)} ms: **{theirs / ours:.1f}x**")


def derived():
    heading("Maps from the art, 2048x2048", "ms", "Against")
    with chdir(inputs.maps(2048, 8)):
        ours, theirs = race(["wick height n.png --threads 2 -o out.png", opencv.height], 5,
                            clear_outputs)
        row("`height`", figure(ours), f"OpenCV and SciPy {figure(theirs)} ms: **{theirs / ours:.1f}x**")
        radii = 8, 32, 128, 512
        times = race([f"wick occlusion h.png --radius {radius} --threads 2 -o out.png"
                      for radius in radii], 3, clear_outputs)
        row(f"`occlusion`, radius {', '.join(map(str, radii))}", ", ".join(map(figure, times)),
            f"{times[-1] / times[0]:.2f}x the time for 64x the radius")
    with chdir(inputs.large_sprite()):
        automatic, bevel = race([f"wick normal sprite.png {how} --threads 2 -o out.png"
                                 for how in ("--auto", "--bevel auto --strength 5 --blur 1")], 3,
                                clear_outputs)
        row("`normal --auto`", figure(automatic), f"{automatic / bevel:.1f}x the time of `--bevel auto`")


def growth():
    def tenfold(what, few, many):
        lines = [f"wick {line} --threads 2" for line in (few, many)]
        small, large = race(lines, 3, clear_outputs)
        row(what, f"{figure(small)}, {figure(large)}", f"{large / small:.1f}x",
            ", ".join(f"{peak_megabytes(line):.0f}" for line in lines))
    heading("Ten times the", "ms", "Time", "MB")
    with chdir(inputs.room()):
        tenfold("Lights, 100 to 1,000", "bake 100.json -o out.png", "bake 1000.json -o out.png")
        tenfold("Frames, 24 to 240", "bake torch.json -o out.png",
                "bake torch.json --frames 240 -o out.png")
    with chdir(inputs.sprites(1000)):
        tenfold("Files, 100 to 1,000", "normal *0_h.png -o out/", "normal *_h.png -o out/")


if __name__ == "__main__":
    JOBS = [job for job in JOBS if re.search(os.environ.get("ONLY", ""), job.line)]
    os.environ.update(VIPS_CONCURRENCY="2", MAGICK_THREAD_LIMIT="2")
    TABLES = {table.__name__: table for table in (peers, art, jobs, derived, gate, growth, sizes)}
    for chosen in sys.argv[1:] or TABLES:
        TABLES[chosen]()
