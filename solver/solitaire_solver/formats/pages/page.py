"""The replay page. The referee lays out the table after every move; the page only shows those frames."""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import Any
from zlib import crc32

from ...games.deal import Deal
from ...games.moves import game_states, points_along
from ...games.points import points_words
from ..text.narration import GraphPoint, Remark
from .frames import FrameRecorder

SEAL = "<!-- checksum "


@dataclass(frozen=True)
class Page:
    """A page that replays legal moves. It embeds `transcript`, for the commands that read the page."""

    deal: Deal
    moves: Sequence[str]
    verdict: str  # a length in it, or in `account`, is worded `as_numbered`, since the page numbers redeals too
    transcript: dict[str, Any]
    is_solution: bool = False  # for one who knows every card, so that the order of the stock is no secret
    remarks: Sequence[Remark] = ()
    chances: Sequence[GraphPoint] = ()  # at the start, and at each move
    account: str = ""
    opens_at: int = 0

    def __str__(self) -> str:
        modules = "".join(map(_asset, ("cards.js", "table.js", "replay.js", "taps.js")))
        return sealed(
            Template(_asset("page.html")).substitute(
                {name: html.escape(words) for name, words in self.heading().items()},
                board=html.escape("\n".join(self.deal.solitaire.board())),
                style=_asset("table.css") + _asset("replay.css"),
                parts=_asset("replay.html"),
                script=re.sub(r"(?ms)^import .*?$|/\*\*.*?\*/", "", modules),  # as one module, without their types
                replay=_script_data(self.replay()),
                transcript=_script_data(self.transcript),
            )
        )

    def heading(self) -> dict[str, str]:
        return {
            "title": self.deal.title or self.deal.name.replace("the deal", "Solitaire"),
            "rules": str(self.deal.rules),
            "verdict": self.verdict,
            "account": self.account,
        }

    def replay(self) -> dict[str, Any]:
        """The game and its remarks in the form that replay.js takes."""
        game = list(game_states(self.deal, self.moves))
        recorder = FrameRecorder(self.is_solution)
        lines = [recorder.line(game, self.moves, 0) | {"name": "the game", "points": self._points(self.moves)}]
        remarks = []
        for number, kind, words, others in self.remarks:
            remarks.append(
                {
                    "number": number,
                    "kind": kind,
                    "words": words,
                    "lines": [*range(len(lines), len(lines) + len(others))],
                }
            )
            for name, moves in others.items():
                before = Deal(game[number - 1].position, self.deal.rules)
                states = game[: number - 1] + list(game_states(before, moves))
                points = self._points([*self.moves[: number - 1], *moves])[number - 1 :]
                lines.append(recorder.line(states, moves, number - 1) | {"name": name, "points": points})
        blocking = game[0].blocking_cards() if self.is_solution and not self.moves else ()
        marks = {"remarks": remarks, "chances": self.chances, "blocking": blocking, "opensAt": self.opens_at}
        return recorder.picture() | {"lines": lines} | marks

    def _points(self, moves: Sequence[str]) -> list[str]:
        return [points_words(self.deal, points) for points in points_along(self.deal, moves)]


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def sealed(page: str) -> str:
    """The page with a checksum, by which to tell later that nobody has added to it."""
    page = re.sub(f"{SEAL}.*\n", "", page)
    return page.replace("</body>", f"{SEAL}{crc32(page.encode(errors='replace')):08x} -->\n</body>")


def _script_data(value: Any) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
