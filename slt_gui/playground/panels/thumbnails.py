"""This module draws the small picture of a generator."""

import numpy as np
from PySide6.QtGui import QImage, QPixmap

from slt_core.generators import Generator
from slt_gui.style.theme import Theme

_SOLID_FROM = 0.45
"""The share of the greatest density from which a place gets its full colour."""


def thumbnail(generator: Generator, side: int, theme: Theme) -> QPixmap:
    """Returns the distribution itself, as a sample this small would be mere speckle.

    Each pixel is given a class at random, with the chances that the classes have there, and is
    paler where points are rarer. So sure labels are solid, and noisy ones are grainy.
    """
    xs, ys = generator.box.grid(side)
    x, y = xs[None], ys[::-1, None]
    grain = max(side // 14, 1)
    cells = np.arange(side) // grain
    chance = np.random.default_rng(0).random((side, side))[np.ix_(cells, cells)]
    labels = (generator.eta(x, y).cumsum(axis=0)[:-1] < chance).sum(axis=0)
    density = np.broadcast_to(generator.relative_density(x, y), (side, side))
    colours = [theme.colour(label).getRgb() for label in range(generator.n_classes)]
    pixels = np.array(colours, np.uint8)[labels]
    pixels[..., 3] = 255 * np.minimum(density / (_SOLID_FROM * density.max()), 1)
    return QPixmap.fromImage(QImage(pixels.data, side, side, QImage.Format.Format_RGBA8888))
