"""The player `guide`, which plays by tips that a person can follow at the table, and by nothing else."""

from collections.abc import Collection, Iterator
from functools import reduce
from random import Random

from ...cards import IS_RED, RANK, UNKNOWN, Card
from ..hidden.view import View
from .lookahead import Play, Table
from .simple import or_the_last_cards, turn_stock

GUIDE_TIPS = {
    "look-first": "Go through the stock once before you move a card, and remember it.",
    "safe-up": "Put a card up at once only if no card can need it; at draw 3, not from the stock.",
    "turn-up": "Turn up a card whenever you can, in the column with most face down.",
    "look-ahead": "If no move does that, look for two that do, and then three, using any card that the stock shows.",
    "split": "To free a card, move the part of a run that lies on it.",
    "take-back": "Bring a card down from a foundation if that turns one up.",
    "stay-down": "With nothing to turn up, play from the stock before you put a card up from a column.",
    "make-room": "Empty a column only for a king from the stock, and count that as a play from the stock.",
    "keep-open": "Of equal moves, choose the one that leaves most cards of the stock playable.",
    "last-first": "Of those, play the card that is latest in the stock, as that leaves the others in their order.",
}
_MOVES_AHEAD = 3

Tips = Collection[str]
Line = tuple[Play, ...]


def guide_player(view: View, random: Random, tips: Tips = frozenset(GUIDE_TIPS)) -> list[str]:
    """Where the tips are silent, it chooses at random."""
    table, is_free = Table.of(view), not view.rules.passes
    if "look-first" in tips and is_free and UNKNOWN in table.talon:
        return turn_stock(view)
    plays = _allowed(table, tips)
    line = _safe_up(table, plays, tips) or _to_turn_up(table, plays, tips, random) or _idle(table, plays, tips, random)
    moves: list[str] = []
    for play in line:
        moves += table.moves(play)
        table = table.after(play)
    return or_the_last_cards(view, moves or (turn_stock(view) if UNKNOWN in table.talon or not is_free else []))


def _allowed(table: Table, tips: Tips) -> set[Play]:
    plays = table.plays()
    if "split" not in tips:
        plays -= {(card, False) for run in table.runs for card in run[1:]}
    if "take-back" not in tips:
        plays = {play for play in plays if not table.has_up(play[0])}
    return plays


def _is_safe(foundations: tuple[int, ...], card: Card) -> bool:
    """Whether no card can need to lie on this one: it is an ace or a two, or both that could are up."""
    return RANK[card] <= 2 or min(foundations[::3] if IS_RED[card] else foundations[1:3]) >= RANK[card] - 1


def _safe_up(table: Table, plays: set[Play], tips: Tips) -> Line:
    keeps_its_order = table.rules.draw == 1 and not table.rules.passes
    for card, is_up in sorted(plays) if "safe-up" in tips else ():
        if is_up and _is_safe(table.foundations, card) and (keeps_its_order or card not in table.talon):
            return ((card, True),)
    return ()


def _to_turn_up(table: Table, plays: set[Play], tips: Tips, random: Random) -> Line:
    """Each move of a line is one that the move before has made possible."""
    hidden = {run[0]: down for run, down in zip(table.runs, table.hidden, strict=True) if down}
    lines: list[tuple[Line, Table, set[Play]]] = [((play,), table, plays) for play in sorted(plays) if hidden]
    for length in range(1, 1 + (_MOVES_AHEAD if "look-ahead" in tips else 1)):
        if found := [line for line, *_ in lines if line[-1][0] in hidden]:
            most = max(hidden[line[-1][0]] for line in found) if "turn-up" in tips else 0
            return _preferred(table, [line for line in found if hidden[line[-1][0]] >= most], tips, random)
        lines = [longer for line in lines for longer in _longer(*line, tips)] if length < _MOVES_AHEAD else []
    return ()


def _longer(line: Line, table: Table, known: set[Play], tips: Tips) -> Iterator[tuple[Line, Table, set[Play]]]:
    after = table.after(line[-1])
    plays = _allowed(after, tips)
    for play in sorted(plays - known):
        if play[0] != line[-1][0]:
            yield (*line, play), after, known | plays


def _idle(table: Table, plays: set[Play], tips: Tips, random: Random) -> Line:
    """When no card can be turned up. Each line takes a card from the stock or puts one up, so that a game ends."""
    early: list[Line] = []
    late: list[Line] = []
    for play in sorted(play for play in plays if not table.has_up(play[0])):
        card, is_up = play
        if is_up or card in table.talon:
            (late if card not in table.talon and "stay-down" in tips else early).append((play,))
            continue
        makes_room = "make-room" in tips and any(run[:1] == (card,) for run in table.runs)
        further = (line for line, *_ in _longer((play,), table, plays, tips))
        (early if makes_room else late).extend(line for line in further if line[1][1] or line[1][0] in table.talon)
    return _preferred(table, lines, tips, random) if (lines := early or late) else ()


def _preferred(table: Table, lines: list[Line], tips: Tips, random: Random) -> Line:
    def rank(line: Line) -> tuple[float, ...]:
        drawn = [card for card, _ in line if card in table.talon]
        after = reduce(Table.after, line, table)
        return (
            sum(card in after.talon for card, _ in after.plays()) if "keep-open" in tips else 0,
            table.talon.index(drawn[0]) if drawn and "last-first" in tips and not table.rules.passes else 0,
            random.random(),
        )

    return max(lines, key=rank) if lines[1:] else lines[0]
