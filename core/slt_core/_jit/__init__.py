"""This package holds all the loops that numba compiles. They take arrays and give arrays back.

Write `_jit.svm.improve(...)`. A module, and numba with it, is imported at first use, so
the window can paint before that cost is paid.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slt_core._jit import blobs as blobs
    from slt_core._jit import cache as cache
    from slt_core._jit import condense as condense
    from slt_core._jit import contours as contours
    from slt_core._jit import covers as covers
    from slt_core._jit import duels as duels
    from slt_core._jit import enlarging as enlarging
    from slt_core._jit import fields as fields
    from slt_core._jit import gaps as gaps
    from slt_core._jit import gram as gram
    from slt_core._jit import influence as influence
    from slt_core._jit import kernels as kernels
    from slt_core._jit import lanes as lanes
    from slt_core._jit import margins as margins
    from slt_core._jit import moments as moments
    from slt_core._jit import neighbours as neighbours
    from slt_core._jit import network as network
    from slt_core._jit import pac_bayes as pac_bayes
    from slt_core._jit import perceptron as perceptron
    from slt_core._jit import performance as performance
    from slt_core._jit import raster as raster
    from slt_core._jit import smooth as smooth
    from slt_core._jit import surfaces as surfaces
    from slt_core._jit import svm as svm
    from slt_core._jit import sweeps as sweeps
    from slt_core._jit import tables as tables
    from slt_core._jit import tails as tails
    from slt_core._jit import tiles as tiles
    from slt_core._jit import tree as tree
    from slt_core._jit import waves as waves
    from slt_core._jit import worst_rules as worst_rules
else:

    def __getattr__(name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
