"""Puts a review into words. Every figure in them, and on the graph, comes from a `ReviewedMove`."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ..formats.text.narration import GraphPoint, Remark, length_words, plan_words, with_points
from ..games.cards import PACK, listed
from ..games.deal import Deal
from ..games.klondike.scoring import STAKE, dollars_for
from ..games.moves import game_states, points_of, referee_after
from ..games.outcomes import Verdict
from ..games.points import dollars
from ..support.errors import counted
from .analyze import Analysis
from .klondike.hints import seen_by_then
from .klondike.review import GRADES, ReviewedMove

NOTABLE_LUCK, NOTABLE_DOLLARS = 0.1, 15
FEW = 5  # an inaccuracy gets a remark if it is among so many costliest moves
LONGEST_TOLD = 8  # steps of a better line that are all put in the sentence


def remarks_on(analysis: Analysis, moves: Sequence[str]) -> list[Remark]:
    """A remark on each mistake, the costliest inaccuracies, the move that lost, and each card that mattered."""
    review, outcome, remarks = analysis.review or (), analysis.outcome, dict[int, Remark]()

    def add(number: int, kind: str, words: str, lines: dict[str, Sequence[str]]) -> None:
        earlier = remarks.get(number, Remark(number, kind, "", {}))
        lines = {**earlier.lines} | {
            name: line for name, line in lines.items() if line and line not in earlier.lines.values()
        }
        remarks[number] = earlier._replace(words=f"{earlier.words} {words}".strip(), lines=lines)

    named = {*most_costly(review)[:FEW], outcome and outcome.move}
    for one in review:
        if one.grade and (one.kind == "mistake" or one.number in named):
            better = better_words(seen_by_then(analysis.deal, moves[: one.number - 1]), one.line)
            add(one.number, one.grade, f"{_fall(one)} Better: {better}; {one.why}.", {"the better line": one.line})
    if number := analysis.losing_move:
        is_unlucky = bool(review) and review[number - 1].kind == "unlucky"
        words = (
            "It was sound by what had been seen, yet it lost the game."
            if is_unlucky
            else "This is where the game was lost."
        )
        if analysis.instead:
            here = Deal(referee_after(analysis.deal, moves[: number - 1]).position(), analysis.deal.rules)
            words += f" With every card known, a win begins: {_told(here, _up_to_its_point(here, analysis.instead))}."
        add(number, "unlucky" if is_unlucky else "lost", words, {"a win, with every card known": analysis.instead})
    for one in review:
        is_named = outcome and (outcome.kind, outcome.move) == ("luck", one.number) and one.fortune
        if is_named or abs(one.fortune) >= (NOTABLE_LUCK if one.mean_points is None else NOTABLE_DOLLARS):
            add(one.number, "luck", _fortune(one), {})
    return sorted(remarks.values())


def better_words(here: Deal, line: Sequence[str], most: int = LONGEST_TOLD) -> str:
    better = _told(here, line, most) if line else "stop"
    return "draw first, to see more of the stock" if better == "draw" else better


def _told(here: Deal, line: Sequence[str], most: int = LONGEST_TOLD) -> str:
    """A line of moves in words, as part of a sentence."""
    words = plan_words(here, line, most)
    return words[0].lower() + words[1:-1]


def _up_to_its_point(here: Deal, line: Sequence[str]) -> Sequence[str]:
    """As far as the first card that it turns up in a column, or with none face down, its first card move."""
    turned = (n for n, game in enumerate(game_states(here, line)) if game.position.face_down != here.hidden)
    return line[: next(chain(turned, (n for n, move in enumerate(line, 1) if " " in move)), 1)]


def _figure(one: ReviewedMove, figure: float) -> str:
    return f"{figure:.0%}" if one.mean_points is None else dollars(float(figure))


def _fall(one: ReviewedMove) -> str:
    if one.mean_points is not None:
        return f"This move costs {dollars(one.cost)}."
    return f"It cut the chance to win from {one.best_chance:.0%} to {one.win_chance:.0%}."


def _fortune(one: ReviewedMove) -> str:
    _, before, after = one.figures() or (0, 0, 0)
    figure = "the chance" if one.mean_points is None else "the expected result"
    change = f"{'raised' if after > before else 'cut'} {figure}"
    return f"The {listed(one.shown)} turned up, and {change} from {_figure(one, before)} to {_figure(one, after)}."


def most_costly(review: Sequence[ReviewedMove]) -> list[int]:
    """The numbers of the moves that have a grade, the most costly first."""
    return [one.number for one in sorted(review, key=lambda one: -one.cost) if one.grade]


def graded(review: Sequence[ReviewedMove]) -> str:
    """Such as `1 blunder and 3 inaccuracies`."""
    counts = Counter(one.grade for one in review)
    parts = [counted(counts[grade], grade).replace("cys", "cies") for grade in GRADES if counts[grade]]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "no mistake"


def totals(review: Sequence[ReviewedMove]) -> tuple[float, float]:
    """What the moves cost, and what the cards brought."""
    return round(sum(one.cost for one in review), 3), round(sum(one.fortune for one in review), 3)


def account(analysis: Analysis, moves: Sequence[str], as_numbered: bool = False) -> str:
    """Tells how a review's chance went from its first figure to its last."""
    review = analysis.review or ()
    mistakes = graded(review)
    is_length_told = as_numbered and referee_after(analysis.deal, moves).is_won()  # by the page's verdict
    words = f"It has {mistakes}." if is_length_told else f"{length_words(moves, as_numbered)}, with {mistakes}."
    unordered = sum(one.kind == "unordered" for one in review)
    if unjudged := sum(one.win_chance is None for one in review) - unordered:
        words += f" {unjudged} were not judged, as {analysis.limit}."
    if unordered:
        words += f" The recording does not show {counted(unordered, 'move')} well enough to judge."
    elif not unjudged and review and (first := review[0].figures()) and (last := review[-1].figures()):
        (cost, luck), course = totals(review), f"from {_figure(review[0], first[0])} to {_figure(review[0], last[2])}"
        if review[0].mean_points is None:
            cost = round(100 * cost)
            luck = int(f"{last[2]:.0%}"[:-1]) - int(f"{first[0]:.0%}"[:-1]) + cost  # so that the rounded figures add up
            words += f" The chance went {course}: the moves cost {cost}%, and the cards brought {luck:+}%."
        else:
            words += (
                f" The expected result went {course}: the moves cost {dollars(cost)}, "
                f"and the cards brought {dollars(luck)}."
            )
    if analysis.accuracy is not None:
        words += f" Accuracy: {analysis.accuracy:.0f} out of 100."
    if not (analysis.verdict.is_win or analysis.was_lost_at_the_start or referee_after(analysis.deal, moves).is_won()):
        words = f"{_of_the_deal(analysis)} {words}".strip()
    return with_points(words, analysis.deal, points_of(analysis.deal, moves))


def _of_the_deal(analysis: Analysis) -> str:
    start = "The deal" if analysis.deal.piles.is_fresh() else "The first table"
    if analysis.deal_verdict.is_win:
        return f"{start} could have been won{', whatever the unseen cards are' * analysis.deal.has_unseen_cards()}."
    return (
        f"What was seen does not settle whether {start.lower()} could have been won."
        if analysis.deal.has_unseen_cards()
        else ""
    )


def summary(analysis: Analysis, moves: Sequence[str], as_numbered: bool = False) -> str:
    if referee_after(analysis.deal, moves).is_won():
        return f"Won in {length_words(moves, as_numbered)}."
    if analysis.outcome:
        return analysis.outcome.text
    ending = {Verdict.UNWINNABLE: "Lost", Verdict.UNKNOWN: "Not won"}.get(analysis.verdict, "Still winnable")
    cause = f"; move {analysis.losing_move} lost it" if analysis.losing_move else ""
    if analysis.was_lost_at_the_start:
        cause = "; the deal could not be won"
    return f"{ending} after {length_words(moves, as_numbered)}{cause}."


def chances_along(review: Sequence[ReviewedMove]) -> list[GraphPoint]:
    """The points of the graph: one for the start, and one for each move."""
    if not review:
        return []
    start = review[0].figures()
    heights = [_height(one, figures[1:] if (figures := one.figures()) else None) for one in review]
    return [_height(review[0], start and (start[0], start[0])), *heights]


def _height(one: ReviewedMove, figures: Sequence[float] | None) -> GraphPoint:
    if not figures:
        return GraphPoint(None, None, "This move was not judged")
    played, turned = (_figure(one, figure) for figure in figures)
    words = f"{'Chance to win' if one.mean_points is None else 'Expected result'}, by what had been seen: {played}"
    if one.mean_points is not None:
        figures = [round((dollars + STAKE) / (dollars_for(len(PACK)) + STAKE), 3) for dollars in figures]
    return GraphPoint(
        figures[0], figures[1], words if played == turned else f"{words}, and {turned} after the {listed(one.shown)}"
    )
