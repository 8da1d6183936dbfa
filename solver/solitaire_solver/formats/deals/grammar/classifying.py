"""Decides what kind each line is, by a format's signature or else from that line alone."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import chain, islice, tee

from ....games.cards import UNKNOWN
from ....support.errors import printable
from ....support.limits import LONGEST_TRANSCRIPT
from ...text.labels import bare, is_heading, pile_described, pile_named
from ...text.lines import Kind, Line
from ...text.moves import (
    SINGLE_WORDS,
    are_foreign,
    are_ours,
    are_typed_moves,
    is_of_moves_not_made,
    may_head_moves,
    moves_in,
)
from ...text.settings import is_a_note, setting_named, takes
from ...text.words import (
    CARDS,
    STOCK_BEGINS,
    STOCK_ENDS,
    card_from,
    cards_in,
    is_like_a_card,
    is_mostly_cards,
    label_and_words,
    only_cards,
    with_standard_cards,
)
from ..layouts import pysol
from ..layouts.table import FORMATS

MOST_LINES = 100_000  # in one deal, or between two
MOVE_HEADINGS = ("moves", "solution")
_ORNAMENT = r"\W*sep=.?\W*|\s*```.*|[\s,;\"|+]*[-=_*~]{3}[-=_*~\s,;\"|+:]*"
_COLUMN_HEADINGS = ("1 2 3 4 5 6 7", "t1 t2 t3 t4 t5 t6 t7", "a b c d e", "f g h i j k l")
_TITLE_CELL = r"(?i)\W{0,3}title\W{0,3}[,;\t]"
_COUNTED = r"(?: (?:cards?|hidden|unknown|unseen|face|down|face-down|facedown|left|remaining))"
_COUNT_IN_BRACKETS = rf"(?i)(?<=[\[<(] )([0-9]{{1,2}}){_COUNTED}*(?= [\]>)])"
_COUNT_IN_WORDS = rf"(?i)^([0-9]{{1,2}}){_COUNTED}+\b(?: \+)?"
_COUNT_AFTER_CARDS = rf"(?i)^([^(]+) (\( [0-9]{{1,2}}{_COUNTED}+ \))$"
_COUNT_ALONE = "^([0-9]{1,2})$"
_PILE_ABOVE = r"(?i)\b(?=(?:stock|talon|waste|foundations?)(?:\s\w+|\s?\([^()]*\)){0,3}\s?:)"
_SUIT_AND_TOP = r"(?i)(?<!\w)([CDHS♣♦♥♠]|clubs|diamonds|hearts|spades)\s?:\s*(?:[-–—]+|([\w♣♦♥♠]++)(?!\s?:))?"


_SIGNATURES = [(re.compile(rf"[\s\ufeff]*+(?:{it.begins})"), name, it) for name, it in FORMATS.items() if it.begins]


def classified(texts: Iterable[str], first: int = 1) -> Iterator[Line]:
    """Yields each line with its kind. A whole deal in a format with a signature comes as one `Line`."""
    is_under_foundations = False
    number, [rest] = first, tee(map(_without_colours, texts), 1)
    for text in rest:
        count, name = 1, None
        for begins, format_name, format in _SIGNATURES if text else ():
            if begins.match(text) and (extent := format.extent(_within_a_transcript(chain([text], copy(rest))))):
                count, name = extent, format_name
                break
        if name:
            yield Line(number, Kind.DEAL, "\n".join([text.lstrip("\ufeff"), *islice(rest, count - 1)]), [], name=name)
        else:
            if is_under_foundations and not re.sub(_SUIT_AND_TOP, "", text).strip(" \t,;|-*•"):
                text = re.sub(_SUIT_AND_TOP, _top_card, text)
            for part in _piles_on(text) if text.count(":") > 1 else [text]:
                yield (line := (_classify_cached if len(part) < 40 else _classify)(part)._replace(number=number))
                is_under_foundations = line.name == "foundations" if line.label else is_under_foundations
        number += count


def _without_colours(text: str) -> str:
    """Strips a terminal's colour codes, which a saved board may still have."""
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text


def _piles_on(text: str) -> list[str]:
    """Splits a line on which the stock, the waste and the foundations stand side by side."""
    labelled, mark, comment = text.partition("#")
    before, *piles = re.split(_PILE_ABOVE, labelled)
    if re.search(r"\w", before) or not piles:
        return [text]
    piles[-1] += mark + comment
    return [re.sub(_SUIT_AND_TOP, _top_card, pile) if pile[0] in "fF" else pile for pile in piles]


def _top_card(foundation: re.Match[str]) -> str:
    """The top card of a foundation given by suit: `H: 5` and `hearts: 5H` are 5H, and `H: --` is none."""
    suit, top = foundation[1][0], foundation[2] or ""
    if top.lower() in ("", "0", "none", "empty"):
        return " "
    [card, *_], [ace] = cards_in(top if len(top) > 1 and not top.isdigit() else top + suit), cards_in(f"A{suit}")
    return f" {card} " if card in CARDS and card[1] == ace[1] else foundation[0]


def _within_a_transcript(texts: Iterable[str]) -> Iterator[str]:
    """Yields the lines until they exceed the size of the longest transcript."""
    size = 0
    for text in islice(texts, MOST_LINES):
        yield text
        if (size := size + len(text) + 1) > LONGEST_TRANSCRIPT + 1:
            return


def lines_of(text: str) -> Iterator[Line]:
    return classified(re.split("\r\n|\r|\n", text))


def _classify(text: str, number: int = 0) -> Line:
    label, words = label_and_words(text)
    if label == "unsure" or (label is None and words and words[0].lower() == "unsure"):
        return Line(number, Kind.UNSURE, text, words[label is None :])
    if label == "unordered":
        return Line(number, Kind.UNORDERED, text, words)
    if label is None and words == ["?"]:
        return Line(number, Kind.PROSE, text, words)
    if words and (cards := only_cards(words)) and (not label or pile_named(label)) and "->" not in text:
        return Line(number, Kind.CARDS, text, cards, label, pile_named(label or ""))
    if label and (name := setting_named(label)) and len(words) == 1 and takes(name, words[0]):
        return Line(number, Kind.SETTING, text, words, label, name)
    if label is None and not words:
        return Line(number, Kind.COMMENT if text.strip(' \t,;"\ufeff\xa0') else Kind.BLANK, text, [])
    if re.fullmatch(_ORNAMENT, text) or (label is None and " ".join(words).lower() in _COLUMN_HEADINGS):
        return Line(number, Kind.COMMENT, text, [])
    if label == "title":
        return Line(number, Kind.TITLE, text, [printable(re.split("[:=]", text, maxsplit=1)[-1])])
    if cell := re.match(_TITLE_CELL, text):
        return Line(number, Kind.TITLE, text, [printable(text[cell.end() :].strip(',;\t" '))])
    line = Line(number, Kind.PROSE, text, words, label)
    line = _labelled(line) if label is None else line
    return _as_setting(line) or _as_moves(line) or _as_cards(line) or _as_prose(line)


_classify_cached = lru_cache(256)(_classify)  # settings and moves come again and again


def _labelled(line: Line) -> Line:
    """Finds the line's label where a spreadsheet's cell or a space stands in for the colon."""
    for size in (2, 1):
        label, rest = " ".join(line.words[:size]).lower(), line.words[size:]
        name = setting_named(label.replace("_", " "))
        is_pile = pile_named(label) and (not rest or is_mostly_cards(rest) or _is_count(rest, label))
        is_setting = name and len(rest) == 1 and takes(name, rest[0])
        if len(line.words) >= size and (is_pile or is_setting or label == "moves"):
            return line._replace(label=label.replace("_", " "), words=rest)
    return line


def _as_setting(line: Line) -> Line | None:
    name = setting_named(bare(line.label or ""))
    if name in ("game", "play", "draw") and (is_mostly_cards(line.words) or are_ours(moves_in(" ".join(line.words)))):
        return None
    if is_a_note(name, " ".join(line.words)):
        return None
    is_heading_only = name in ("game", "play") and not line.words
    return line._replace(kind=Kind.SETTING, name=name) if name and not is_heading_only else None


def _as_moves(line: Line) -> Line | None:
    if not line.words:
        return line._replace(kind=Kind.MOVES) if bare(line.label or "") in MOVE_HEADINGS else None
    text = line.text if line.label is None or card_from(line.label) else " ".join(line.words)
    if (are_ours(moves := moves_in(text)) and not _is_a_note(line)) or (
        _may_hold_partial_moves(line) and are_typed_moves(text)
    ):
        if is_of_moves_not_made(line.label or ""):
            return line._replace(kind=Kind.FOREIGN_MOVES)
        return line._replace(kind=Kind.MOVES, words=[line.label, *moves] if line.label in SINGLE_WORDS else moves)
    is_pile = line.label and not line.label.isdigit() and pile_named(line.label)
    return line._replace(kind=Kind.FOREIGN_MOVES) if not is_pile and are_foreign(text) else None


def _is_a_note(line: Line) -> bool:
    """Whether a line that looks like a move is only a note, such as `result: draw`."""
    label = line.label or "moves"
    is_of_moves = (
        may_head_moves(label) or is_of_moves_not_made(label) or label in SINGLE_WORDS or re.search(r"\d", label)
    )
    return len(line.words) == 1 and not is_of_moves and not card_from(label)


def _may_hold_partial_moves(line: Line) -> bool:
    """Whether the label allows moves after it: `2: 7h 3` may be a mistyped column, and `player: D` is no draw."""
    if line.label is None or may_head_moves(line.label):
        return True
    return line.label.isdigit() and not (pile_named(line.label) and re.search("[:=]", line.text))


def _is_count(words: list[str], label: str) -> bool:
    """Whether the words count a pile's cards, as in `stock 24`. `Deck 1` is a title."""
    return label in ("stock", "talon", "waste") and UNKNOWN in _with_counts(words, "stock")[:1]


def _with_counts(words: list[str], pile: str | None) -> list[str]:
    """Replaces each count of unknown cards by that many `??`. In a column, a bare number may be a mistyped card."""
    text = re.sub(_COUNT_AFTER_CARDS, r"\2 \1", " ".join(words)) if pile and pile.isdigit() else " ".join(words)
    counts = _COUNT_IN_BRACKETS, _COUNT_IN_WORDS, _COUNT_ALONE
    for count in counts if pile in ("stock", "waste", "foundations") else counts[:2] if pile else counts[:1]:
        text = re.sub(count, lambda found: f" {UNKNOWN} " * int(found[1]), text)
    return text.split()


def _start_of_a_list(words: list[str]) -> int | None:
    """The index of the first three cards that end the line, or five anywhere. Fewer may be part of a sentence."""
    return next((n for n in range(len(words) - 2) if CARDS.issuperset(words[n : n + 5])), None)


def _ends_a_label(word: str) -> bool:
    return word == STOCK_BEGINS or (is_like_a_card(word) and word != "is")


def _as_cards(line: Line) -> Line | None:
    label, words = line.label, line.words
    if label is None and (first := _start_of_a_list(with_standard_cards(words))) is not None:
        first = next(n for n, word in enumerate(words) if n == first or _ends_a_label(word))
        label, words = " ".join(words[:first]).lower() or None, words[first:]
    pile = label and (pile_named(label) or (not re.search(r"\b(size|count)\b", label) and pile_described(label)))
    pile = pile or None
    words = _with_counts(pysol.with_top_cards(words) if pile == "foundations" else words, pile)
    cards = with_standard_cards(words)
    holds_cards = is_mostly_cards([word for word in words if word not in (STOCK_BEGINS, STOCK_ENDS)])
    holds_cards = holds_cards or _start_of_a_list(cards) is not None
    is_empty_pile = not words and (label == "" or bool(pile and len(bare(label or "").split()) <= 3))
    may_be_a_move = re.match(r"\s*\d[.)]", line.text) and "".join(words).lower() not in ("empty", "none")
    if holds_cards or is_empty_pile or (label and pile_named(label) and not may_be_a_move):
        return Line(line.number, Kind.CARDS, line.text, cards, label, pile)
    return None


def _as_prose(line: Line) -> Line:
    is_numbered_deal = re.search(r"(deal|game) \d", line.label or "")  # such as `Deal 3:`, which is a title
    is_bare = line.label is not None and not line.words
    return line._replace(kind=Kind.HEADING) if is_bare and is_heading(line.label) and not is_numbered_deal else line
