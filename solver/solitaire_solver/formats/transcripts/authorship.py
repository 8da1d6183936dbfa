"""Tells the solver's answers, which can be made again, from a person's games, which cannot.

A file counts as the solver's only if it is just what the solver writes, and its moves do what it says of them.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, cast

from ...games.cards import UNKNOWN
from ...games.deal import Deal
from ...games.moves import Transcript, verify
from ...games.outcomes import Verdict, length_of
from ...games.result import RESULT_FIELDS, Result, deal_fields
from ...games.solve import GOALS
from ...support.errors import InputError
from ..deals.layouts.documents import IN_PAGE, json_in_page
from ..deals.reading import parse_text
from ..deals.writing import cards_text
from ..pages.page import SEAL, sealed
from ..text.narration import headline
from ..text.skipped_lines import SkippedLines
from .writing import format_game, opening

_ANY = "\0"  # stands for a part of a headline that the game does not show, such as the reason for a loss
_REQUIRED_FIELDS = {"verdict", "length", "score", "backend", "title", "deal", "moves"}
_ALLOWED_FIELDS = {*RESULT_FIELDS, *_REQUIRED_FIELDS, "start_verdict", "other_draw"}


def game_in(text: str) -> Transcript | None:
    try:
        reading = parse_text(text, {}, SkippedLines())
    except InputError:
        return None
    return Transcript(reading.deal, tuple(reading.moves))


def answered_in(text: str) -> Deal | None:
    """The deal of a transcript or a page that is exactly as the solver wrote it; otherwise None."""
    if not (game := game_in(text)):
        return None
    if fields := _fields_in(text):
        is_whole = _REQUIRED_FIELDS <= fields.keys() <= _ALLOWED_FIELDS and not (fields.get("seed") and fields["title"])
        is_whole = is_whole and (IN_PAGE in text or text == json.dumps(fields) + "\n")
        won_in = fields["length"] if is_whole and fields["verdict"] in ("winnable", "won") else None
        return game.deal if is_whole and _moves_match_claims(game, won_in, fields["score"]) else None
    remark = _first_comment(text)
    is_as_written = _is_playable(game) and text == format_game(*game, remark, "text")
    return game.deal if is_as_written and any(_fits(remark, one) for one in _headlines_for(game)) else None


def is_headed_as_an_answer_to(deal: Deal, text: str) -> bool:
    """Whether the text begins like the solver's answer to this deal. A person may still have added to it."""
    if fields := _fields_in(text):
        return "verdict" in fields and (fields.get("deal"), fields.get("rules")) == (
            cards_text(deal),
            deal_fields(deal)["rules"],
        )
    remark = _first_comment(text)
    return remark.lower().startswith(tuple(Verdict)) and text.startswith(opening(deal, remark))


def is_a_page_of(game: Transcript, text: str) -> bool:
    """Whether the text is a page of this very game, as it stands or as it stood earlier."""
    if not _is_a_whole_page(text) or not (earlier := game_in(text)) or earlier.deal.rules != game.deal.rules:
        return False
    was, now = earlier.deal.solitaire.position, game.deal.solitaire.position
    is_same_deal = (was.face_down, was.foundation_tops()) == (now.face_down, now.foundation_tops()) and all(
        _agree(*piles)
        for piles in zip((*was.columns, was.stock, was.waste), (*now.columns, now.stock, now.waste), strict=True)
    )
    return is_same_deal and game.moves[: len(earlier.moves)] == earlier.moves


def _agree(was: Sequence[str], now: Sequence[str]) -> bool:
    return len(was) == len(now) and all(old in (new, UNKNOWN) for old, new in zip(was, now, strict=True))


def _first_comment(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")


def _is_playable(game: Transcript) -> bool:
    return not game.deal.has_unseen_cards() and not verify(*game).illegal_move


def _headlines_for(game: Transcript) -> Iterator[str]:
    """Every headline that the solver could give these moves, worded by the very code that writes them."""
    seen, unknown = verify(*game), cast(Any, _ANY)
    scores = (None, seen.score) if seen.won or not game.moves else (seen.score,)
    for verdict, goal, optimal, score in product(Verdict, GOALS, (None, True, False), scores):
        if verdict.is_win == seen.won:
            moves = game.moves if seen.won or score is not None else None
            yield headline(Result(game.deal, verdict, moves, _ANY, goal, score, optimal, unknown, None, 0, 0))


def _fits(remark: str, written: str) -> bool:
    """Whether a remark matches a written headline, with at most a phrase in place of each `_ANY`."""
    return bool(re.fullmatch(r"(?:(?!\. ).)*".join(map(re.escape, written.split(_ANY))), remark))


def _is_a_whole_page(text: str) -> bool:
    """Whether the text is one of our pages, unchanged. Those of releases before 0.3.0 have no seal to check."""
    is_page = text.startswith("<!") and IN_PAGE in text and text.endswith("</html>\n")
    return is_page and (SEAL not in text or text == sealed(text))


def _fields_in(text: str) -> dict[str, Any] | None:
    if _is_a_whole_page(text):
        text = json_in_page(text)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _moves_match_claims(game: Transcript, won_in: int | None, score: int | None) -> bool:
    if game.deal.has_unseen_cards() or (seen := verify(*game)).illegal_move:
        return False
    if won_in is not None:
        return seen.won and length_of(game.moves) == won_in
    return not game.moves if score is None else seen.score == score
