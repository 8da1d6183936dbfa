"""Puts moves, verdicts and chances into words."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ...games.cards import UNKNOWN, Card, listed, pretty
from ...games.deal import Deal
from ...games.moves import game_states
from ...games.outcomes import Verdict
from ...games.points import dollars, points_words
from ...games.registry import AnySolitaire
from ...games.result import Result
from ...support.errors import counted


class NarratedMove(NamedTuple):
    move: str
    action: str
    effect: str = ""
    reached: str = ""  # the card that a draw brings to the top

    def __str__(self) -> str:
        return f"{self.action}, {self.effect}" if self.effect else self.action


class Remark(NamedTuple):
    """A review's comment on one move. `lines` are other ways to go on from just before it, by name."""

    number: int
    kind: str
    words: str
    lines: Mapping[str, Sequence[str]]


class GraphPoint(NamedTuple):
    """A review's graph at one move: its height from 0 to 1 as the move is played, and once its cards turn up."""

    played: float | None
    turned: float | None
    words: str


TURN_OVER = "if the waste holds any cards, first draw to the end of the stock and turn the waste over"
_PILE_WORDS = {"w": "the waste", "f": "the foundations", "t": "column", "r": "pile"}


def _pile_words(pile: str) -> str:
    return f"foundation {pile[1:]}" if pile[0] == "f" and pile[1:] else f"{_PILE_WORDS[pile[0]]} {pile[1:]}".strip()


def action_words(move: str) -> str:
    if " " not in move:
        return {"draw": "Draw", "redeal": "Turn the waste over", "deal": "Deal four cards"}[move]
    card, source, target = move.split()
    return f"{pretty(card)} from {_pile_words(source)} to {_pile_words(target)}"


def plan_words(deal: Deal, moves: Sequence[str], most: int | None = None) -> str:
    """Describes moves in one sentence. With more than `most` steps, it names the first few and the last."""
    narrated = [one._replace(action=action_words(one.move), effect="") for one in narrate(deal, moves)]
    parts = [f"move {words}" if " " in step[0] else words[0].lower() + words[1:] for step, words in steps_of(narrated)]
    if most and len(parts) > most:
        parts[most // 2 :] = [f"{len(parts) - most // 2 - 1} more steps, and last {parts[-1]}"]
    sentence = ", then ".join(parts) + "."
    return sentence[0].upper() + sentence[1:]


def narrate_move(move: str, before: AnySolitaire, after: AnySolitaire) -> NarratedMove:
    action, turned = action_words(move), before.turned_up(move, after.position)
    if any(len(now) > len(was) + 1 for was, now in zip(before.position.columns, after.position.columns, strict=True)):
        action = action.replace(" from ", " and the cards on it from ")
    cards = listed(turned).replace(UNKNOWN, "a new card")
    return NarratedMove(move, action, f"turning up {cards}" if turned else "", cards if move == "draw" else "")


def narrate(deal: Deal, moves: Sequence[str]) -> list[NarratedMove]:
    return [narrate_move(move, *pair) for move, pair in zip(moves, pairwise(game_states(deal, moves)), strict=True)]


def steps_of(narrated: Sequence[NarratedMove]) -> Iterator[tuple[list[str], str]]:
    """Yields each step's moves and words. A run of draws is one step, named by its end, as an app may draw too."""
    done = 0
    for is_draw, group in groupby(narrated, lambda one: one.move == "draw"):
        run = list(group)
        done += len(run)
        if is_draw:
            yield ["draw"] * len(run), _draws_words(run, [one.move for one in narrated[done : done + 1]] == ["redeal"])
        else:
            yield from (([one.move], str(one)) for one in run)


def _draws_words(run: list[NarratedMove], ends_the_pass: bool) -> str:
    times, card = f" {len(run)} times" if run[1:] else "", run[-1].reached
    if not card or (card == "a new card" and not times):
        return str(run[-1]._replace(action=f"Draw{times}"))
    goal = "to the end of the stock" if ends_the_pass else f"until {card if ' ' in card else f'the {card}'} shows"
    return f"Draw {goal}" + (f" ({times.strip()})" if times else "")


def length_words(moves: Sequence[str], as_numbered: bool = False) -> str:
    """A line's length in words. Redeals are counted apart, as they add nothing to it, unless it is `as_numbered`."""
    redeals = 0 if as_numbered else moves.count("redeal")
    return counted(len(moves) - redeals, "move") + (f" and {counted(redeals, 'redeal')}" if redeals else "")


def with_points(sentence: str, deal: Deal, points: int | None) -> str:
    if points is None:
        return sentence
    return f"{sentence} It {'nets' if deal.solitaire.is_for_money else 'scores'} {points_words(deal, points)}."


def headline(result: Result, verdict: str = "", as_numbered: bool = False) -> str:
    """The verdict and any points in a sentence or two. `verdict` replaces the first word."""
    words = _verdict_words(result, verdict or result.verdict.capitalize(), as_numbered)
    return with_points(words, result.deal, result.points)


def _verdict_words(result: Result, verdict: str, as_numbered: bool) -> str:
    if result.verdict.is_win:
        is_by_length = result.goal == "shortest"  # and so are its bounds
        text = f"{verdict} in {length_words(result.moves or (), as_numbered and not is_by_length)}."
        if is_by_length:
            bound = f"None has fewer than {result.lower_bound}; {result.reason} before this one was proved shortest."
            text += " No win is shorter." if result.optimal else f" {bound}"
        return text
    proved = result.verdict is not Verdict.UNWINNABLE or result.optimal is not False
    text = f"{verdict}: {result.reason}." if proved else f"{verdict}, and {result.reason} in the search for more cards."
    if result.score is not None:
        best = "The best line puts" if result.optimal and result.verdict is not Verdict.LOST else "This line puts"
        text += f" {best} {counted(result.score, 'card')} on the foundations."
    return text


def move_list(deal: Deal, moves: Sequence[str], first: int = 1) -> list[str]:
    """The moves as lines of words, numbered as in the transcript."""
    lines = []
    for step, words in steps_of(narrate(deal, moves)[first - 1 :]):
        numbers = f"{first}-{first + len(step) - 1}" if step[1:] else str(first)
        lines.append(f"{numbers:>7}. {words}")
        first += len(step)
    return lines


def chance_rows(chances: Mapping[str, float | None], mean_points: Mapping[str, float | None] | None) -> list[str]:
    """A line for each move with its chance or its dollars, or `?` where a limit left that unknown."""
    if not mean_points:
        figures = {move: "?" if chance is None else f"{chance:.0%}" for move, chance in chances.items()}
        return [f"  {figure:>4}  {move:10} {action_words(move)}" for move, figure in figures.items()]
    most, rows = max((points for points in mean_points.values() if points is not None), default=0), []
    for move, points in mean_points.items():
        figure, cost = ("?", 0) if points is None else (dollars(points), round(most - points, 2))
        rows.append(f"  {figure:>8}  {move:10} {action_words(move)}" + (f"; it costs {dollars(cost)}" if cost else ""))
    return rows


def pile_words(cards: Sequence[Card], marked: Collection[Card] = ()) -> str:
    """Such as `2 face down, 9♥ 8♠`."""
    hidden = cards.count(UNKNOWN)
    parts = f"{hidden} face down" if hidden else "", listed(cards[hidden:], marked) if cards[hidden:] else ""
    return ", ".join(filter(None, parts)) or "empty"
