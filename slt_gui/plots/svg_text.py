"""This module mends the text in an SVG that Qt has written, for readers that lack our font."""

import html
import re
import unicodedata

from PySide6.QtGui import QFont, QFontMetricsF

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TEXT = re.compile(r'<text (?P<before>[^>]*?) x="(?P<x>[^"]+)"(?P<after>[^>]*)>(?P<text>[^<]*)')
_FONT = re.compile(r'font-family="([^"]*)" font-size="([\d.]+)" font-weight="(\d+)"')
_TOUCHING = 1.5


def portable(svg: str) -> str:
    """Returns the SVG with only legal characters, whole lines of text and a fallback font."""
    svg = _with_whole_lines(_NOT_IN_XML.sub("\ufffd", svg))
    return svg.replace('font-family="Inter"', 'font-family="Inter, sans-serif"')


def _with_whole_lines(svg: str) -> str:
    """Joins the pieces into which Qt cuts a line at each change of alphabet, as in "Width σ".

    Qt gives each piece its own place, so in a wider font they would overlap.
    """
    kept, position, previous = [], 0, None
    for piece in _TEXT.finditer(svg):
        if previous and _continues(previous, piece):
            kept.append(piece["text"])
        else:
            kept.append(svg[position : piece.end()])
        position, previous = piece.end(), piece
    return "".join([*kept, svg[position:]])


def _continues(first: re.Match[str], second: re.Match[str]) -> bool:
    adjacent = first.string[first.end() : second.start()].strip() == "</text>"
    alike = first.group("before", "after") == second.group("before", "after")
    if not (adjacent and alike and (described := _FONT.search(first["after"]))):
        return False
    if {"R", "AL"} & set(map(unicodedata.bidirectional, first["text"] + second["text"])):
        return False  # pieces that read from right to left come in the order seen, not as typed
    font = QFont(described[1], weight=int(described[3]))
    font.setPixelSize(round(float(described[2])))
    width = QFontMetricsF(font).horizontalAdvance(html.unescape(first["text"]))
    return abs(float(first["x"]) + width - float(second["x"])) < _TOUCHING
