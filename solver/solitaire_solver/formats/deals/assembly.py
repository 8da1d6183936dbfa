"""Builds a deal and its moves from the classified lines of one deal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...games.cards import UNKNOWN
from ...games.deal import Deal, numbered_deal
from ...games.interface import Piles
from ...games.klondike.position import STOCK_SIZE
from ...games.klondike.solitaire import Klondike
from ...games.moves import verify
from ...games.registry import AnyRules, game_of
from ...games.rules import Settings, leaves_the_draw_open, rules_from, settings_in_force, with_numbering_rules
from ...support.errors import ErrorKind, InputError, counted
from ...support.limits import LONGEST_DEAL, LONGEST_TRANSCRIPT, require_few_moves, require_size
from ..text.lines import OF_MOVES, Kind, Line
from ..text.narration import TURN_OVER
from ..text.skipped_lines import SkippedLines
from ..text.words import CARDS
from .grammar.cards_in_words import refuse_cards_in_words
from .grammar.classifying import lines_of
from .grammar.rules_in_words import StatedRules, settled
from .grammar.sections import DealSections
from .layouts import moojub, typed
from .layouts.draft import Draft, MovesKind, ParsedLayout
from .layouts.named_piles import NamedPiles
from .layouts.table import FORMATS
from .unsure import LEFT_TO_DRAW, require_settled_by_the_recording, with_unordered, with_unsure

# Each game's reader of typed cards, which takes the lines and the size of the pack.
_TYPED_READERS: dict[str, Callable[[list[Line], int], Draft | Piles]] = {"klondike": typed.read, "moojub": moojub.read}


class ParsedDeal(NamedTuple):
    deal: Deal
    moves: list[str]
    unread_move: InputError | None
    is_draw_assumed: bool
    is_transcript: bool  # it has a list of moves, which may be empty
    moves_kind: MovesKind

    @property
    def is_solution(self) -> bool:
        """Whether its moves, if it has any, are the solver's."""
        return self.moves_kind is MovesKind.SOLUTION


def assembled(lines: Iterable[Line], header: StatedRules, overrides: Settings, left_out: SkippedLines) -> ParsedDeal:
    """Parses the lines of one deal. Its own settings override the header's, and `overrides` override both."""
    sections = DealSections(left_out)
    lines = list(_within_limits(lines))
    try:
        sections.sort(lines)
        deal, in_force = _build_deal(sections, header, overrides)
    except InputError:
        refuse_cards_in_words(lines)
        raise
    require_few_moves(len(sections.moves))
    if sections.moves and {"draw", LEFT_TO_DRAW} & overrides.keys() and any("unsure" in line.text for line in lines):
        require_settled_by_the_recording(assembled(lines, header, {}, SkippedLines()).deal, overrides)
    is_transcript = bool(sections.moves or sections.moves_heading)
    is_draw_assumed = leaves_the_draw_open(in_force)
    parsed = ParsedDeal(deal, sections.moves, sections.unread_move, is_draw_assumed, is_transcript, sections.moves_kind)
    if parsed.is_solution and is_draw_assumed and sections.moves and not verify(deal, sections.moves).won:
        raise InputError(f"this level has no rules, and its moves do not win at {deal.rules}; give those of its pack")
    return parsed


def _within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    size, moves, has_moves = -1, 0, False
    for line in lines:
        size, moves = size + len(line.text) + 1, moves + (len(line.words) if line.kind is Kind.MOVES else 0)
        has_moves = has_moves or line.kind in OF_MOVES or line.name in ("page", "kpat") or '"moves"' in line.text
        require_few_moves(moves)
        require_size(size, *((LONGEST_TRANSCRIPT, "a transcript") if has_moves else (LONGEST_DEAL, "one deal")))
        yield line


def _build_deal(sections: DealSections, header: StatedRules, overrides: Settings) -> tuple[Deal, Settings]:
    """Builds the deal, and returns it with the settings that were stated or that its cards imply."""
    numbers = [line for line in sections.cards if line.name == "number"]
    if not (lines := [line for line in sections.cards if line.name != "number"] or numbers):
        raise InputError("there is no deal in this text: no line holds cards")
    whole = next((line for line in lines if line.kind is Kind.DEAL), None)
    for other in (line for line in lines if whole and line is not whole):
        raise other.error(f"this is no part of the deal on line {whole and whole.number}", ErrorKind.MANY_DEALS)
    found = _read_layout(whole, sections) if whole else ParsedLayout(None)
    settings = settled(sections.stated_rules(), header, overrides, sections.left_out)
    in_force = settings_in_force(settings, overrides)
    rules = rules_from(with_numbering_rules(found.program, in_force) if found.program else in_force)
    numbered = found.number and numbered_deal(found.number[1], shuffle=found.number[0], rules=rules)
    if whole and isinstance(found.cards, str):
        deal, in_force = _deal_in_field(whole, found.cards, sections, header, overrides)
    else:
        if LEFT_TO_DRAW in overrides and not whole and not any(line.name == "stock" for line in lines):
            lines = [*lines, Line(lines[-1].number, Kind.CARDS, "", [UNKNOWN] * overrides[LEFT_TO_DRAW], name="stock")]
        cards = numbered.piles if numbered and not found.cards else _read_cards(found, lines, rules)
        piles = cards.position() if isinstance(cards, Draft) else cards
        deal = _in_pass(numbered if numbered and not found.cards else Deal(piles, rules), settings)
        deal = with_unordered(with_unsure(deal, sections.unsure, overrides), sections.unordered)
        if isinstance(game := deal.solitaire, Klondike):
            if isinstance(cards, Draft):
                _check_unlisted_cards(cards, game, sections.left_out)
            if leaves_the_draw_open(in_force) and _was_drawn_singly(deal):
                sections.left_out.remark(
                    "draw", "no draw is given, and this waste cannot come of draw 3, so it is draw 1"
                )
                deal = replace(deal, rules=rules_from(in_force := {**in_force, "draw": 1}))
    if deal.seed is None:
        deal = replace(deal, title=sections.title or deal.title)
    elif sections.title_line and sections.title_line.kind is Kind.PROSE:  # such as `Game 3`, which lacks its colon
        sections.left_out.add(sections.title_line.number, sections.title_line.text)
    for line in numbers if lines is not numbers else ():  # a game number may be a heading over its own cards
        if _build_deal(DealSections(sections.left_out, cards=[line]), StatedRules({}), {})[0].columns != deal.columns:
            sections.left_out.add(line.number, line.text)
    return numbered if numbered and numbered.solitaire == deal.solitaire else deal, in_force


def _was_drawn_singly(deal: Deal) -> bool:
    """Whether the waste rules out draw 3, at which it holds a multiple of three until a card is played from it."""
    is_whole = len(deal.stock) + len(deal.waste) == STOCK_SIZE
    return is_whole and not set(deal.unsure) - {"draw", "pass"} and len(deal.waste) % 3 > 0


def _check_unlisted_cards(draft: Draft, game: Klondike, left_out: SkippedLines) -> None:
    position, rules = game.position, game.rules
    if draft.taken_as_drawn:
        count = counted(draft.taken_as_drawn, "card")
        if left_out.spans:
            fault = f"line {left_out.spans[-1][0]}: this is not understood, and may stand for the {count} in no pile"
            raise InputError(f"{fault}; if it does not, put `#` before it")
        left_out.remark("waste", f"the {count} in no pile must lie in the waste, under those that are given")
    if not draft.has_no_talon or position.is_fresh():
        return
    if rules.passes:
        advice = "give them as in `stock: 12` and `waste: [5] 7H`"
        raise InputError(
            f"the stock and the waste are left out, and with a pass limit it matters where a card is; {advice}"
        )
    left_out.remark("stock", f"the stock and the waste are left out, so {TURN_OVER}")


def _read_layout(line: Line, sections: DealSections) -> ParsedLayout:
    """Reads a deal in a known layout, and adds its settings, title, notes and moves to `sections`."""
    read = FORMATS[line.name or ""].read
    assert read
    found = read(line)
    if found.moves and sections.moves:
        raise line.error("this has its own moves, and more follow it")
    for name, value in found.settings.items():
        sections.set(name, value, line)
    for note in found.notes:
        sections.add(note)
    sections.moves, sections.title = sections.moves + list(found.moves), found.title or sections.title
    sections.moves_heading = "moves" if found.is_transcript else sections.moves_heading
    sections.moves_kind = found.moves_kind
    return found


def _read_cards(found: ParsedLayout, lines: list[Line], rules: AnyRules) -> Draft | Piles:
    game = game_of(rules)
    if isinstance(found.cards, NamedPiles):
        return found.cards.klondike() if game is Klondike else found.cards.moojub(game.pack_size(rules))
    if isinstance(found.cards, Draft):
        if game is not Klondike:
            raise InputError(f"this is a Klondike deal, and the game is {game.name}")
        return found.cards
    if sum(word in CARDS for line in lines for word in line.words) >= 2 * game.pack_size(rules):
        raise InputError("this holds two packs or more, and only Moojub has `decks: 2`", ErrorKind.MANY_DEALS)
    return _TYPED_READERS[game.name](lines, game.pack_size(rules))


def _deal_in_field(
    line: Line, text: str, sections: DealSections, header: StatedRules, overrides: Settings
) -> tuple[Deal, Settings]:
    inner = DealSections(sections.left_out, sections.settings, sections.statements, unsure=sections.unsure)
    inner.sort(part._replace(number=line.number) for part in lines_of(text))
    found = _build_deal(inner, header, overrides)
    sections.moves, sections.unread_move = inner.moves + sections.moves, inner.unread_move or sections.unread_move
    return found


def _in_pass(deal: Deal, settings: Settings) -> Deal:
    current = settings.get("pass", 1)
    return deal if current == 1 else Deal(deal.solitaire.in_pass(current), deal.rules)
