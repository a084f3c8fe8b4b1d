"""This module writes figures as the frames of a GIF that repeats for ever."""

from collections.abc import Iterable

import numpy as np
from PIL import GifImagePlugin, Image

from slt_core.common.arrays import Pixels
from slt_gui.plots.export import Figure, to_image
from slt_gui.plots.qt_arrays import as_pixels

_TRAILER = b";"
_COMMON_COLOURS, _OTHER_COLOURS = 160, 96


def to_gif(frames: Iterable[tuple[Figure, int]], dpi: int) -> bytes:
    """Each figure comes with the milliseconds for which it shows.

    A frame is compressed as soon as it comes, where Pillow's own `save` would hold them all.
    """
    chunks: list[bytes] = []
    for figure, milliseconds in frames:
        image = _with_palette(as_pixels(to_image(figure, dpi)))
        if not chunks:
            chunks += GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        chunks += GifImagePlugin.getdata(image, duration=milliseconds, include_color_table=True)
    return b"".join([*chunks, _TRAILER])


def _with_palette(pixels: Pixels) -> Image.Image:
    """Keeps the commonest colours exactly, and spreads the rest of the palette over the others.

    Pillow's own methods either put bands in the shading or lose the colours of small marks.
    """
    pixels = pixels & np.uint32(0xFFFFFF)
    colours, counts = np.unique(pixels, return_counts=True)
    channels = (colours[:, None] >> [16, 8, 0]).astype(np.uint8)
    spread = Image.fromarray(channels[None]).quantize(_OTHER_COLOURS, Image.Quantize.MAXCOVERAGE)
    others = np.array(spread.getpalette(), np.uint8).reshape(-1, 3)
    palette = np.vstack([channels[counts.argsort()[-_COMMON_COLOURS:]], others])
    targets = palette.astype(np.float32)
    nearest = np.zeros(1 << 24, np.uint8)
    nearest[colours] = ((targets**2).sum(axis=1) - channels @ (2 * targets.T)).argmin(axis=1)
    image = Image.fromarray(nearest[pixels])
    image.putpalette(palette.tobytes())
    return image
