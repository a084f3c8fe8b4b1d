"""This module turns LaTeX into SVG, and remembers each formula that it has typeset.

Typesetting is slow, so it happens on a thread. That is one thread for the whole process, and not
a `Job` for each widget, because a second thread would garble the typesetter's shared font.
"""

import functools
import logging
import re
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, get_args

from slt_core.figure import Colour
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import Theme

log = logging.getLogger(__name__)

_typesetter = ThreadPoolExecutor(1, "formulas")
_ROLES: tuple[Any, ...] = get_args(get_args(Colour)[0])
_COLOURS: dict[bytes, Colour] = {str(each).encode(): each for each in (*_ROLES, *range(10))}
# The typesetter would stretch a hat until it is wider than its letter.
_HAT_ON_A_LETTER = re.compile(
    r"(<mover[^>]*>(?:<mrow>)?<mi[^>]*>[^<]*</mi>(?:</mrow>)?)<mo>&#x00302;"
)
_NARROW_HAT = r'\1<mo stretchy="false">&#710;'
_PAINT = re.compile(rb'(fill|stroke)="(?!none")([^"]*)"')


@functools.lru_cache(maxsize=2048)
def typeset(
    latex: str, size: float, colour: str | None = None, *, inline: bool = False
) -> Future[bytes]:
    """Starts on a formula. The result is an SVG drawing with its baseline at y = 0."""
    return _typesetter.submit(_to_svg, latex, size, colour, inline)


def in_theme(drawing: bytes, theme: Theme) -> bytes:
    r"""Gives each \textcolor{role}{…} of a typeset formula the theme's colour, and the rest ink."""

    def paint(found: re.Match[bytes]) -> bytes:
        colour = text_colour(_COLOURS.get(found[2], "ink"), theme)
        return b'%s="%s"' % (found[1], colour.name().encode())

    return _PAINT.sub(paint, drawing)


def all_typeset(formulas: Sequence[Future[bytes]]) -> bool:
    return all(formula.done() for formula in formulas)


def when_typeset(formulas: Sequence[Future[bytes]], method: Callable[[], None]) -> None:
    """Calls a widget's method once all are done. It may be on any thread, and more than once."""
    reference = weakref.WeakMethod(method)  # or the cache would keep the widget alive

    def announce(_formula: object = None) -> None:
        alive = reference()
        try:
            if alive and all_typeset(formulas):
                alive()
        except RuntimeError:
            log.debug("A formula was typeset after its window had closed")

    waiting = [formula for formula in formulas if not formula.done()]
    for formula in waiting:
        formula.add_done_callback(announce)
    if not waiting:
        announce()


def finish_typesetting() -> None:
    """Waits for the thread. Once a window has closed, it could collect garbage and crash Qt."""
    _typesetter.submit(int).result()


def _to_svg(latex: str, size: float, colour: str | None, inline: bool) -> bytes:
    import ziamath
    from ziamath.tex import tex2mml

    ziamath.config.svg2 = False  # QtSvg does not know <symbol>
    try:
        markup = _HAT_ON_A_LETTER.sub(_NARROW_HAT, tex2mml(latex, inline=inline))
        if colour:
            markup = markup.replace("<math ", f'<math mathcolor="{colour}" ', 1)
        return str(ziamath.Math(markup, size=size).svg()).encode()
    except Exception as error:  # the typesetter has no exception of its own
        log.info("Cannot typeset %r: %r", latex, error)
        raise
