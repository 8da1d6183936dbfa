"""Gathers the lines of a format that cannot be read line by line."""

import re

from ...formats import solvitaire_board
from ...formats.lines import Kind, Line
from ...formats.text import LONGEST_TRANSCRIPT


class Block:
    kind: Kind

    def __init__(self, number: int, text: str) -> None:
        self.number, self.texts, self.size, self.is_whole = number, list[str](), 0, False
        self._keep(text.lstrip("\ufeff"))

    def takes(self, text: str) -> bool:
        if self.is_whole or not self.goes_on_with(text):
            return False
        self._keep(text)
        return True

    def _keep(self, text: str) -> None:
        if self.size <= LONGEST_TRANSCRIPT:  # past that, it is refused
            self.texts.append(text)
            self.size += len(text) + 1
        self.is_whole = self.ends_with(text)

    def line(self) -> Line:
        return Line(self.number, self.kind, "\n".join(self.texts), [])

    def goes_on_with(self, text: str) -> bool:
        return True

    def ends_with(self, text: str) -> bool:
        raise NotImplementedError


class _Json(Block):
    kind, depth = Kind.JSON, 0

    def goes_on_with(self, text: str) -> bool:
        """An object that was cut short must not take in the deal after it."""
        begins_another = text.startswith("{") and not self.texts[0].startswith("[")
        return not begins_another and bool(re.match(r"\s*($|[][{}\":,#/`]|true|false|null|[-\d.e]+\s*([,}]|$))", text))

    def ends_with(self, text: str) -> bool:
        marks = re.sub(r'"(?:[^"\\]|\\.)*+"?|#.*|//.*', "", text)
        self.depth += sum(map(marks.count, "[{")) - sum(map(marks.count, "]}"))
        return self.depth <= 0


class _Markup(Block):
    kind = Kind.MARKUP

    def ends_with(self, text: str) -> bool:
        return "</kpat-game>" in text or "</html>" in text


class _Board(Block):
    kind = Kind.BOARD

    def goes_on_with(self, text: str) -> bool:
        return solvitaire_board.may_hold(text)

    def ends_with(self, text: str) -> bool:
        return "===" in text


_BEGINNING = re.compile(
    r"""[\s\ufeff]*+(?:(?P<json>(?:\[\s*+)?\{\s*+(?:["'}]|$)|\[\s*+$)"""
    rf"|(?P<markup>(?i:<\?xml|<!doctype|<html|<kpat-game))|(?P<board>{solvitaire_board.BEGINNING}))"
)
_BLOCKS: dict[str | None, type[Block]] = {"json": _Json, "markup": _Markup, "board": _Board}


def block_begun_by(number: int, text: str) -> Block | None:
    beginning = _BEGINNING.match(text)
    return _BLOCKS[beginning.lastgroup](number, text) if beginning else None
