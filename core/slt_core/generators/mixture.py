"""This module defines the mixture that the user edits on the canvas, and its limits."""

import math
from dataclasses import replace
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator
from pydantic_core import from_json

from slt_core.common.limits import MAX_CLASSES
from slt_core.data.geometry import Box
from slt_core.generators.blobs import Blob, GaussianBlobs

MAX_BLOBS = 100
SPREADS = (0.015, 2.0)
"""The least and the largest spread of a blob, in halves of the box's side.

A narrower blob would slip between the nodes at which risks are integrated.
"""
WEIGHTS = (0.01, 100.0)


def clamp_blob(blob: Blob, box: Box) -> Blob:
    """The nearest blob that a mixture on this box accepts."""
    x, y = box.clip(np.array([blob.x, blob.y])).tolist()
    length, width = np.clip([blob.length, blob.width], *np.multiply(SPREADS, box.half)).tolist()
    weight = min(max(blob.weight, WEIGHTS[0]), WEIGHTS[1])
    return replace(blob, x=x, y=y, length=length, width=width, weight=weight)


def _from_text(value: Any) -> Any:
    return from_json(value) if isinstance(value, str) else value


class Mixture(GaussianBlobs):
    """This generator draws from Gaussian blobs that the user places, in a box of its own."""

    name = "mixture"
    title = "Mixture"
    synonyms = "Gaussian mixture", "GMM", "blobs"
    about = "Gaussian blobs that you add, move, stretch and turn on the canvas."

    blobs: Annotated[
        tuple[Blob, ...], BeforeValidator(_from_text), Field(min_length=2, max_length=MAX_BLOBS)
    ] = (
        Blob(0, -0.45, 0.4, 0.26, 0.11, 0.5),
        Blob(0, 0.45, -0.4, 0.16, 0.16),
        Blob(1, -0.1, -0.2, 0.3, 0.12, 0.9),
        Blob(1, 0.5, 0.45, 0.15, 0.13, weight=0.6),
    )
    square: Annotated[Box, BeforeValidator(_from_text)] = Box()

    @model_validator(mode="after")
    def _check(self) -> Self:
        box, labels = self.square, {blob.label for blob in self.blobs}
        if not (1e-100 < box.half < 1e100 and max(abs(box.x), abs(box.y)) < 1e12 * box.half):
            raise ValueError("the square is too small or too large for where it lies")
        if labels != set(range(len(labels))) or not 2 <= len(labels) <= MAX_CLASSES:
            raise ValueError("there must be two classes or more, each with a blob")
        narrowest, widest = (spread * box.half for spread in SPREADS)
        for blob in self.blobs:
            if not max(abs(blob.x - box.x), abs(blob.y - box.y)) <= 1.001 * box.half:
                raise ValueError("a blob's centre must lie in the square")
            if not all(0.999 * narrowest <= s <= 1.001 * widest for s in (blob.length, blob.width)):
                raise ValueError(f"a blob's spreads must be from {narrowest:g} to {widest:g}")
            if not (WEIGHTS[0] <= blob.weight <= WEIGHTS[1] and math.isfinite(blob.angle)):
                raise ValueError(f"a blob's weight must be from {WEIGHTS[0]} to {WEIGHTS[1]}")
        return self

    @property
    def box(self) -> Box:
        return self.square

    @property
    def n_classes(self) -> int:
        return 1 + max(blob.label for blob in self.blobs)

    def components(self) -> tuple[Blob, ...]:
        return self.blobs
