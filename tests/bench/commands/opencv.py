"""Each job in OpenCV, with its own vector routines and its default PNG writer, which is its
fastest. They run in this process, so its start-up is not counted."""

import cv2
import numpy as np
from scipy import fft

cv2.setNumThreads(2)


def read(path):
    return cv2.imread(path, cv2.IMREAD_UNCHANGED)


def full(image):
    return np.iinfo(image.dtype).max


def to_planes(image):
    """z, y and x, at -1..1."""
    return [cv2.addWeighted(plane, 2 / full(image), plane, 0, -1, dtype=cv2.CV_32F)
            for plane in cv2.split(image)]


def write_unit(path, planes, top):
    length = cv2.magnitude(cv2.magnitude(planes[0], planes[1]), planes[2])
    depth = cv2.CV_8U if top == 255 else cv2.CV_16U
    units = [cv2.divide(plane, length) for plane in planes]
    cv2.imwrite(path, cv2.merge([cv2.addWeighted(unit, top / 2, unit, 0, top / 2, dtype=depth)
                                 for unit in units]))


def normal(source="h.png", target="peer.png", blur=0):
    height = cv2.imread(source, cv2.IMREAD_ANYDEPTH)
    scale = 10 / 8 / full(height)
    x = cv2.Sobel(height, cv2.CV_32F, 1, 0, scale=-scale)
    y = cv2.Sobel(height, cv2.CV_32F, 0, 1, scale=scale)
    if blur:
        x, y = (cv2.GaussianBlur(slope, (0, 0), blur) for slope in (x, y))
    z = cv2.divide(127.5, cv2.sqrt(x * x + y * y + 1))
    cv2.imwrite(target, cv2.merge([cv2.convertScaleAbs(plane, beta=127.5)
                                   for plane in (z, y * z, x * z)]))


def height():
    """Least squares with free edges, which the cosine transform solves directly."""
    z, y, x = to_planes(read("n.png"))
    z = cv2.max(z, 0.1)
    source = cv2.add(
        cv2.Sobel(cv2.divide(x, z), -1, 1, 0, ksize=1, scale=-0.5, borderType=cv2.BORDER_REPLICATE),
        cv2.Sobel(cv2.divide(y, z), -1, 0, 1, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE))
    down, across = (np.float32(2 * np.cos(np.pi * np.arange(n) / n) - 2) for n in source.shape)
    eigenvalues = down[:, None] + across
    eigenvalues[0, 0] = np.inf
    spectrum = fft.dctn(source, workers=2, overwrite_x=True) / eigenvalues
    heights = fft.idctn(spectrum, workers=2, overwrite_x=True)
    cv2.imwrite("peer.png", cv2.normalize(heights, None, 0, 65535, cv2.NORM_MINMAX, cv2.CV_16U))


def specular():
    luma = cv2.GaussianBlur(cv2.cvtColor(read("c.png"), cv2.COLOR_BGR2GRAY), (0, 0), 1)
    cv2.imwrite("peer.png", cv2.addWeighted(luma, 255 / 160, luma, 0, -64 * 255 / 160))


def flip_green(source="n.png", target="peer.png"):
    image = read(source)
    cv2.imwrite(target, cv2.bitwise_xor(image, (0, full(image), 0, 0)))


def mirror(x, y):
    image = cv2.flip(read("n.png"), -1 if x and y else int(x))
    cv2.imwrite("peer.png", cv2.bitwise_xor(image, (0, y * full(image), x * full(image), 0)))


def rotate():
    z, y, x = cv2.split(cv2.rotate(read("n.png"), cv2.ROTATE_90_CLOCKWISE))
    cv2.imwrite("peer.png", cv2.merge([z, cv2.bitwise_not(x), y]))


def normalize():
    image = read("n.png")
    write_unit("peer.png", to_planes(image), full(image))


def resize(scale):
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    image = cv2.resize(read("n.png"), None, fx=scale, fy=scale, interpolation=method)
    write_unit("peer.png", to_planes(image), full(image))


def blend():
    image = read("n.png")
    (tz, ty, tx), (uz, uy, ux) = to_planes(image), to_planes(read("n.png"))
    tz += 1
    along = (tz * uz - ty * uy - tx * ux) / tz
    write_unit("peer.png", [tz * along - uz, ty * along + uy, tx * along + ux], full(image))


def pack():
    cv2.imwrite("peer.png", cv2.merge([read("s.png"), read("r.png"), read("h.png")]))


def unpack():
    for index, plane in enumerate(cv2.split(read("c.png"))):
        cv2.imwrite(f"peer{index}.png", plane)


def decode():
    image = read("n.png")
    cv2.imwrite("peer.pfm", cv2.addWeighted(image, 2 / full(image), image, 0, -1, dtype=cv2.CV_32F))


def encode():
    cv2.imwrite("peer.png", cv2.convertScaleAbs(read("v.pfm"), alpha=127.5, beta=127.5))
