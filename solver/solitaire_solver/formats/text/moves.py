"""Reads moves as people write them, exact or partial, and recognises other notations."""

import re

from ...support.limits import MOST_MOVES
from .partial_moves import typed_moves_in
from .words import card_from, label_and_words

NOTATION = "a move is `draw`, `redeal` or CARD FROM TO, such as `7H w t3`; or `d`, `7h 3`, `7h on 8s` or `as up`"
SINGLE_WORDS = ("draw", "redeal", "deal")
_NUMBER = r"\W*\d+(-\d+)?([.):]|[\s,;]+(?=\S))"
_MOVE = r"(?:draw (?:x ?(\d\d?)|(\d\d?) times)|(draw|redeal|deal|\S\S \S+ \S+|\S+))(?: |$)"
_PILE = r"w|f\d*|[tr]\d+"
_OF_MOVES = r"\b(moves?|solution|game|play(s|ed)?|steps?|turns?|line|answer|sequence|log|history|card|win)\b"
_NOT_MADE = r"\b(not|never|undo|undone|instead|alternative|better|should|could)\b"

_CARD_OR_PILE = r"(?:(?:10|[2-9ajqkt])[cdhs]|w|waste|(?:[tcf]|col |column |pile )\d)"
_IN_WORDS = (
    rf"(?:(?:move|play|put) (?:the )?)?{_CARD_OR_PILE} (?:to|on|onto|from|up|>|→)(?: \S+){{0,6}}"
    r"|(?:w|t\d|f|(?:10|[2-9ajqkt])[cdhs])[ -](?:t\d|f)"
)
_KLONDIKE_SOLVER = r"[1-7WFCDHS][1-7FCDHS](-\d+)?|DR\d+|NEW"
_MINIMAL_KLONDIKE = r"@*[A-L]{2}|@+"


def is_of_moves_not_made(label: str) -> bool:
    return bool(re.search(_NOT_MADE, label))


def may_head_moves(words: str) -> bool:
    return bool(re.search(_OF_MOVES, words.lower())) and not is_of_moves_not_made(words.lower())


def is_numbered(text: str) -> bool:
    return bool(re.match(_NUMBER, text))


def _without_number(line: str) -> str:
    number = re.match(_NUMBER, line)
    return line[number.end() if number else 0 :]


def _words_in(text: str) -> list[str]:
    return label_and_words(re.sub(r"[][:=]|(?<= )(?:\d+[.)]|->|→)(?= )", " ", text))[1]


def _standard(text: str) -> str:
    return " ".join((len(word) > 1 and card_from(word)) or word.lower() for word in _words_in(text))


def standard_words(text: str) -> str:
    """The text with cards in standard form, other words in lower case, and `to` for an arrow."""
    return _standard(re.sub(r"(?<=\S) ?(?:-*>|→)", " to ", text))


def moves_in(text: str) -> list[str]:
    """The exact or partial moves in a text, without their numbers. Anything else is kept for the referee to name.

    Once there are too many for a game, the rest are not read.
    """
    moves: list[str] = []
    for line in map(_without_number, text.splitlines()):
        own: list[str] = []
        for move in re.finditer(_MOVE, _standard(line)):
            own += [move[3]] if move[3] else ["draw"] * int(move[1] or move[2])
            if len(own) > MOST_MOVES:
                break
        moves += own if all(map(is_exact, own)) else typed_moves_on(line) or own
        if len(moves) > MOST_MOVES:
            break
    return moves


def typed_moves_on(line: str) -> list[str]:
    """The moves on a line. Commas separate moves, unless they separate the words of one, as in a spreadsheet."""
    moves: list[str] = []
    for words in filter(None, map(standard_words, re.split("[,;]", line.partition("#")[0]))):
        if not (typed := typed_moves_in(words)):
            return typed_moves_in(standard_words(line))
        moves += typed
        if len(moves) > MOST_MOVES:
            break
    return moves


def are_typed_moves(line: str) -> bool:
    return bool(typed_moves_on(_without_number(line)))


def is_exact(move: str) -> bool:
    return move in SINGLE_WORDS or moves_a_card(move)


def _parts_that_fit(move: str) -> int:
    card, *piles = move.split()
    return bool(card_from(card)) + sum(bool(re.fullmatch(_PILE, pile)) for pile in piles) if len(piles) == 2 else 0


def moves_a_card(move: str) -> bool:
    return _parts_that_fit(move) == 3


def are_ours(moves: list[str]) -> bool:
    """Whether these are meant as moves in our notation, though one may be mistyped."""
    likely = sum(move in SINGLE_WORDS or (_parts_that_fit(move) >= 2 and not _is_in_words(move)) for move in moves)
    return 2 * likely > len(moves) or any(map(moves_a_card, moves[:1]))


def _is_in_words(text: str) -> bool:
    return bool(re.fullmatch(_IN_WORDS, text.lower()))


def are_foreign(text: str) -> bool:
    """Whether the line is moves in words, or in the notation of Klondike-Solver or of MinimalKlondike."""
    words = _words_in(_without_number(text))
    if _is_in_words(" ".join(words)):
        return True
    others = [word for word in words if not card_from(word) and not word.isdigit()]
    is_clear = 4 * len(others) > len(words) > 1  # so that a line of cards with one slip is not taken for moves
    notations = _KLONDIKE_SOLVER, _MINIMAL_KLONDIKE
    return is_clear and any(all(re.fullmatch(notation, word) for word in words) for notation in notations)
