"""This module leaves out of the frozen app what PyInstaller would gather and the app never uses.

It runs in the build's environment.
"""

import pkgutil
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import PIL

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its name in the app, its source and its kind."""

OWN_PACKAGES = ("slt_core", "slt_gui")
_PILLOW_FOR_GIF = {
    *("GifImagePlugin", "GimpGradientFile", "GimpPaletteFile", "PaletteFile", "ExifTags"),
    *("Image", "ImageChops", "ImageColor", "ImageFile", "ImageMath", "ImageMode", "ImageOps"),
    *("ImagePalette", "ImageSequence", "TiffTags", "_binary", "_deprecate", "_imaging"),
    *("_imagingmath", "_util", "_version"),
}
"""These are the modules that Pillow imports to write a GIF."""
UNUSED_MODULES = [
    *(f"PIL.{m.name}" for m in pkgutil.iter_modules(PIL.__path__) if m.name not in _PILLOW_FOR_GIF),
    *("matplotlib", "pandas", "pytest", "setuptools", "pkg_resources", "mypy", "rich"),
    *("tkinter", "sqlite3", "curses", "readline", "pydoc_data", "ssl", "_ssl", "_hashlib"),
    *("pydantic.mypy", "numba.cuda", "numba.pycc", "numba.tests", "numba.testing"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools", "sitecustomize"),
    *("scipy.cluster", "scipy.io._fast_matrix_market._fmm_core", "sklearn.gaussian_process"),
    *("scipy._lib.cobyqa", "scipy._lib.pyprima"),
    # pyqtgraph does need QtOpenGL, QtOpenGLWidgets, QtSvg and QtTest, which it imports at once.
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter", "OpenGL"),
    # scikit-learn's adapters for data frames; the app gives it arrays alone.
    *(f"narwhals._{name}" for name in ("arrow", "dask", "duckdb", "ibis", "pandas_like")),
    *(f"narwhals._{name}" for name in ("polars", "spark_like", "sql")),
]
_UNUSED_FILES = re.compile(
    "|".join(
        [
            r"/translations/",
            r"plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/",
            r"plugins/wayland-graphics-integration",
            r"plugins/imageformats/(?!(lib)?qsvg)",
            r"plugins/platforms/(?!(lib)?q(xcb|wayland|windows|cocoa|offscreen))",
            r"qgtk3|virtualkeyboard|opengl32sw|omppool|tbbpool",
            r"^sklearn/datasets/(images|tests)/|\.(pyi|pyx|pxd|tp|h|c|cpp|lib)$",
            # These must match the user's graphics drivers and fonts, so they come from the system.
            r"^lib(stdc\+\+|gcc_s|fontconfig|freetype|X11|X11-xcb|Xau|Xdmcp|expat|z)\.so",
            # Part of Windows 10.
            r"^(ucrtbase|api-ms-win-.*|icu.*|mscms|bcryptprimitives)\.dll$",
        ]
    )
)
_LIBRARY = re.compile(r"(PySide6/Qt/lib/)?lib[^/]*$|PySide6/Qt6\w+\.dll")


def used_files(binaries: list[Entry], datas: list[Entry]) -> list[Entry]:
    binaries, datas = _wanted(binaries), _wanted(datas)
    orphans = set() if sys.platform == "darwin" else _unlinked(binaries)
    return [entry for entry in binaries + datas if Path(entry[0]).name not in orphans]


def with_own_docstrings(modules: Iterable[Entry]) -> list[Entry]:
    """Marks our own modules to keep their docstrings, from which the help of `slt` is made.

    The libraries lose theirs.
    """
    return [
        (name, source, "PYMODULE" if name.partition(".")[0] in OWN_PACKAGES else kind)
        for name, source, kind in modules
    ]


def _wanted(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _UNUSED_FILES.search(Path(entry[0]).as_posix())]


def _unlinked(binaries: list[Entry]) -> set[str]:
    """The libraries that only the dropped plug-ins needed."""
    from PyInstaller.depend.bindepend import get_imports

    optional, waiting = {}, []
    for name, source, _ in binaries:
        if _LIBRARY.match(Path(name).as_posix()) and not name.startswith("libpython"):
            optional[Path(name).name] = source
        else:
            waiting.append(source)
    while waiting:
        names = {Path(name).name for name, _ in get_imports(waiting.pop())}
        waiting += [optional.pop(name) for name in names & optional.keys()]
    return set(optional)
