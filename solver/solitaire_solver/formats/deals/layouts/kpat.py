"""Reads KPat's saved games. A save lists where the cards lie after each step, so moves are found by playing."""

from __future__ import annotations

import re
from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING

from ....games.cards import RANKS, Card
from ....games.klondike.position import COLUMNS, Position
from ....games.klondike.referee import Referee
from ....games.klondike.rules import Rules
from ....games.rules import settings_of, with_numbering_rules
from ....games.shuffles.numberings import NUMBERINGS
from ....support.errors import InputError, quoted
from ...text.lines import Line
from .draft import Draft, ParsedLayout, Pile, pile_on

if TYPE_CHECKING:  # most deals need no XML parser, and start sooner without one
    from xml.etree.ElementTree import Element

BEGINS = r"(?i:<\?xml|<!doctype|<kpat-game|<dealer)"
MOST_POSITIONS = 500  # tried for one step, which is several moves only if they were made during an animation

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
_SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
_COLUMNS, _TARGETS = [f"play{n}" for n in range(COLUMNS)], [f"target{n}" for n in range(4)]


class _Table:
    def __init__(self) -> None:
        self.piles: dict[str, list[Card]] = {name: [] for name in ("talon", "pile", *_COLUMNS, *_TARGETS)}
        self.pile_of: dict[Card, str] = {}
        self.face_down: set[Card] = set()

    def apply(self, state: Element) -> None:
        placed = []
        for move in _children(state, "move"):
            name, place = move.get("pile", ""), move.get("position", "")
            if name not in self.piles or not re.fullmatch("[0-9]{1,2}", place):
                raise InputError(f"there is no place {quoted(place)} on a pile {quoted(name)}")
            placed += [(n, name, self._lifted(card)) for n, card in enumerate(_children(move, "card"), int(place))]
        if len({card for *_, card in placed}) < len(placed):
            raise InputError("a card is given twice")
        for place_number, name, card in sorted(placed):
            if place_number > len(self.piles[name]):
                raise InputError(f"{card} lies on nothing")
            self.piles[name].insert(place_number, card)
            self.pile_of[card] = name

    def _lifted(self, element: Element) -> Card:
        rank, suit = element.get("rank", ""), element.get("suit", "")
        if rank not in _RANKS or suit not in _SUITS:
            raise InputError(f"{quoted(f'{rank} of {suit}')} is not a card")
        card = _RANKS[rank] + _SUITS[suit]
        if card in self.pile_of:
            self.piles[self.pile_of.pop(card)].remove(card)
        if element.get("turn") == "face-down":
            self.face_down.add(card)
        return card

    def draft(self, line: int) -> Draft:
        """The piles as a draft. Call it after the first state, where every card says which way up it is."""
        columns = [list(self.piles[name]) for name in _COLUMNS]
        return Draft(
            [pile_on(line, cards, len(self.face_down.intersection(cards))) for cards in columns],
            pile_on(line, self.piles["talon"][::-1]),
            pile_on(line, list(self.piles["pile"])),
            sum((pile_on(line, list(self.piles[name])) for name in _TARGETS), Pile()),
        )

    def shows(self, position: Position) -> bool:
        columns = tuple(tuple(self.piles[name]) for name in _COLUMNS)
        talon, waste = tuple(self.piles["talon"][::-1]), tuple(self.piles["pile"])
        return (columns, talon, waste) == (position.columns, position.stock, position.waste)

    def leads_here(self, move: str) -> bool:
        """Whether the move takes its card to where it now lies."""
        if " " not in move:
            return True
        card, _, target = move.split()
        name = self.pile_of.get(card, "")
        return name in _TARGETS if target == "f" else name == f"play{int(target[1:]) - 1}"


def _children(element: Element, tag: str) -> list[Element]:
    if other := next((child.tag for child in element if child.tag != tag), None):
        raise InputError(f"{quoted(other)} has no place in {quoted(element.tag)}")
    if any(text and text.strip() for text in (element.text, *(child.tail for child in element))):
        raise InputError(f"there is stray text in {quoted(element.tag)}")
    return list(element)


def _moves_to(table: _Table, start: Position, rules: Rules) -> tuple[list[str], Position]:
    """The fewest legal moves that make the position what the table shows. Mostly each takes its card to where it
    now lies, and those are few; the others are needed if a card moved twice."""
    for is_tried in (table.leads_here, lambda move: True):
        queue, seen = deque([(list[str](), start)]), {replace(start, current_pass=1)}
        while queue:
            moves, position = queue.popleft()
            if table.shows(position):
                return moves, position
            for move in filter(is_tried, Referee(position, rules).legal_moves() if len(seen) < MOST_POSITIONS else ()):
                game = Referee(position, rules)
                game.play(move)
                if (key := replace(after := game.position(), current_pass=1)) not in seen:
                    seen.add(key)
                    queue.append(([*moves, move], after))
    raise InputError(f"no legal moves lead to it ({rules})")


def _root_of(line: Line) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    if re.match(r"\s*+(<\?xml[^>]*+>\s*+)?(<!DOCTYPE kpat>\s*+)?<dealer\b", line.text):
        raise line.error("this is a KPat game in its old format, which is not read; load it in KPat and save it again")
    try:
        root: Element = fromstring(line.text.strip(), forbid_dtd=True)
    except DefusedXmlException:
        raise line.error("this is neither a replay page nor a KPat game, which has no DOCTYPE or entities") from None
    except ParseError as error:
        at_fault = line._replace(number=line.number + error.position[0] - 1)
        raise at_fault.error(f"this XML cannot be read: {str(error).partition(':')[0]}") from None
    except ValueError:
        raise line.error("this XML holds a character that no text has") from None
    if root.tag != "kpat-game":
        raise line.error(f"this XML is {quoted(root.tag)}, not a game saved by KPat")
    if (game := root.get("game-type", "")) != "klondike":
        raise line.error(f"this KPat game is {quoted(game)}, and only its Klondike is read")
    return root


def read(line: Line) -> ParsedLayout:
    root = _root_of(line)
    if (draw := root.get("game-type-options", "")) not in ("1", "3"):
        raise line.error(f"KPat draws 1 or 3, not {quoted(draw)}")
    rules = Rules(**with_numbering_rules("kpat", {"draw": int(draw)}))
    table, moves, step = _Table(), [], 1
    try:
        states = _children(root, "state")
        current = next((n for n, state in enumerate(states, 1) if state.get("current") == "true"), len(states))
        for first in states[:1]:
            table.apply(first)
        draft = table.draft(line.number)
        position = draft.position()
        for step in range(2, current + 1):
            table.apply(states[step - 1])
            more, position = _moves_to(table, position, rules)
            moves += more
    except InputError as error:
        raise line.error(f"state {step} of this KPat game: {error}") from None
    seed = re.fullmatch("[0-9]{1,10}", root.get("deal-number", ""))
    number = ("kpat", int(seed[0])) if seed and int(seed[0]) in NUMBERINGS["kpat"].seeds else None
    settings = {name: value for name, value in settings_of(rules).items() if name != "worry_back"}  # implied by draw
    return ParsedLayout(draft, settings, moves, number, program="kpat")
