"""A game that was followed through pictures, with all that is unsure of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...games.cards import PACK, UNKNOWN
from ...games.deal import Deal
from ...games.klondike.hidden.view import View
from ...games.klondike.position import Position
from ...games.klondike.rules import Rules
from ...games.moves import referee_after
from ...support.errors import InputError
from ..doubts import Pile
from .board import STOCK
from .doubts import close_to_the_best, doubts_between, unordered_in
from .finishing import finishing_moves, was_finishing
from .following import Follower
from .guesses import Guess
from .transcribing import Transcribed, pile_name, transcribed

_GUESSES_NAMED = 5


class Remark(NamedTuple):
    """`kind` is `unordered`, `unclear`, `finish` or `lost`. `at` is a second of a video, or the number of a screenshot."""

    kind: str
    at: float
    text: str


@dataclass(frozen=True)
class Recording:
    """A game in a video or in several screenshots. The piles are those of its last table."""

    deal: Deal  # the first table, with every card that showed later
    moves: tuple[str, ...]  # without those that were taken back
    remarks: tuple[Remark, ...] = ()
    begins: float = 0
    ends: float = 0
    is_mirrored: bool = False
    earlier: tuple["Recording", ...] = ()  # the games before this one, and the parts before the thread was lost

    @property
    def rules(self) -> Rules:
        assert isinstance(self.deal.rules, Rules)
        return self.deal.rules

    @property
    def unsure(self) -> tuple[str, ...]:
        return self.deal.unsure

    @property
    def first_table(self) -> Position:
        assert isinstance(self.deal.piles, Position)
        return self.deal.piles

    @property
    def last_table(self) -> Position:
        position: Position = referee_after(self.deal, self.moves).position()
        return position

    @property
    def columns(self) -> tuple[Pile, ...]:
        return self.last_table.as_seen().columns

    @property
    def hidden(self) -> tuple[int, ...]:
        return self.last_table.face_down

    @property
    def foundations(self) -> Pile:
        return tuple(self.last_table.foundation_tops())

    @property
    def waste(self) -> Pile:
        """As far down as its cards are known."""
        cards = self.last_table.waste[::-1]
        return cards[: (*cards, UNKNOWN).index(UNKNOWN)][::-1]

    @property
    def left_to_draw(self) -> int | None:
        return None if "stock" in self.unsure else len(self.last_table.stock)


class Clock(NamedTuple):
    """Words for a place in what was read."""

    is_of_screenshots: bool

    def __call__(self, at: float) -> str:
        return f"picture {at:.0f}" if self.is_of_screenshots else f"second {math.floor(at)}"


def recording_of(
    followers: Sequence[Follower],
    last_look: float,
    clock: Clock,
    left_to_draw: int | None = None,
    draw: int | None = None,
) -> Recording | None:
    """The last game, with the others as `earlier`. A table on which no move was made counts only if it is the last."""
    games: list[Recording] = []
    for follower in followers:
        is_last = follower is followers[-1]
        guesses = _as_told(follower.settled, left_to_draw, draw) if is_last else follower.settled
        if (game := _game_of(follower, guesses, last_look if is_last else math.inf, clock)) and (game.moves or is_last):
            games.append(game)
    for number, game in enumerate(games):
        later = games[number + 1] if games[number + 1 :] else None
        if sum(game.last_table.foundations) < len(PACK) and (text := _how_it_broke_off(game, later, last_look, clock)):
            games[number] = replace(game, remarks=(*game.remarks, Remark("lost", game.ends, text)))
    return replace(games[-1], earlier=tuple(games[:-1])) if games else None


def _as_told(guesses: list[Guess], count: int | None, draw: int | None) -> list[Guess]:
    if not (guesses := [guess for guess in guesses if draw in (None, guess.rules.draw)]):
        raise InputError(f"the game was not played at draw {draw}")
    if not (fitting := [guess for guess in guesses if count in (None, len(guess.board.piles[STOCK]))]):
        counts = sorted({len(guess.board.piles[STOCK]) for guess in close_to_the_best(guesses)})
        raise InputError(f"the last table has {' or '.join(map(str, counts))} cards left to draw, not {count}")
    return fitting


def _best_transcribed(guesses: Sequence[Guess]) -> Transcribed | None:
    """The best whose cards can be named to its end; or failing that, the one that can be named furthest."""
    tried: list[Transcribed] = []
    for guess in guesses[:_GUESSES_NAMED]:
        if game := transcribed(guess):
            if game.guess.history is guess.history:
                return game
            tried.append(game)
    return max(tried, key=lambda game: len(game.moves), default=None)


def _game_of(follower: Follower, guesses: list[Guess], last_look: float, clock: Clock) -> Recording | None:
    if not (game := _best_transcribed(guesses)):
        return None
    guess, start, moves = game.guess, game.start, game.moves
    line, rules = guess.history.from_the_start(), guess.rules
    is_whole = any(guess.history is other.history for other in guesses)
    unsure = [*game.unsure, *doubts_between(guess, close_to_the_best(guesses) if is_whole else ())]
    unsure += [pile_name(part, guess.is_mirrored) for part in sorted(follower.settled_doubts)]
    unsure += ["pass"] * ((rules.passes or 1) > 1 and not start.is_fresh())
    spans = unordered_in(game)
    remarks = [
        Remark("unordered", at := line[last].seconds or 0, _of_an_unordered_span(first, last, clock(at)))
        for first, last in spans
    ]
    if guess.strained:
        when = ", ".join(dict.fromkeys(map(clock, guess.strained)))
        remarks.append(
            Remark(
                "unclear",
                guess.strained[0],
                f"The frames fit badly at {when}, so moves may be missing or out of place.",
            )
        )
    ends = follower.settled_at if is_whole else guess.history.seconds or follower.began
    if is_whole and was_finishing(follower, last_look):
        if len((view := View(start, rules)).unseen()) == 1:
            view = View(view.filled(), rules)
        if finish := finishing_moves(view.later(moves)):
            spans.append((len(moves) + 1, len(moves) + len(finish)))
            text = f"After {clock(ends)} the app was finishing the game, so the last {len(finish)} moves are filled in."
            remarks.append(Remark("finish", ends, text))
            start, moves, unsure = (
                view.position,
                (*moves, *finish),
                [it for it in unsure if it in PACK or it[0] in "dsp"],
            )
    deal = Deal(replace(start, unsure=tuple(dict.fromkeys(unsure)), unordered=tuple(spans)), rules)
    return Recording(deal, moves, tuple(remarks), follower.began, ends, guess.is_mirrored)


def _of_an_unordered_span(first: int, last: int, when: str) -> str:
    if first == last:
        return f"Move {first}, by {when}, was not seen clearly, and other moves fit as well."
    return f"Moves {first} {'and' if last == first + 1 else 'to'} {last}, by {when}, fell between frames, so their order is not certain."


def _how_it_broke_off(game: Recording, later: Recording | None, last_look: float, clock: Clock) -> str | None:
    lost = f"The thread was lost after {clock(game.ends)}"
    if later:
        return None if later.deal.piles.is_fresh() else f"{lost}; it goes on from the table at {clock(later.begins)}."
    return f"{lost}: nothing later could be read as this game." if last_look > game.ends else None
