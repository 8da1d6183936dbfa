"""What the frames leave open about a game: where other guesses fit nearly as well, and moves whose order is unknown."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...games.klondike.position import COLUMNS, Position, Span, spans_within
from ...games.klondike.referee import Referee
from ...games.klondike.rules import Rules
from ...games.verification import verification_of
from .board import STOCK, WASTE, Board
from .guesses import Guess
from .transcribing import Transcribed, has_a_top_without, pile_name

_NEARLY = 3.0  # a guess that costs less than so much more than the best may be the right one


def close_to_the_best(guesses: Sequence[Guess]) -> list[Guess]:
    return [guess for guess in guesses if guess.cost < guesses[0].cost + _NEARLY]


def doubts_between(best: Guess, others: Iterable[Guess]) -> list[str]:
    """As the line `unsure:` has them."""
    doubts, start = [], _start_of(best)
    for other in others:
        if other.rules != best.rules:
            doubts += ["draw"] * (len(start.piles[WASTE] + start.piles[STOCK]) > 1)
            continue
        for mine, its in ((start, _start_of(other)), (best.board, other.board)):
            sizes = [(len(a), len(b)) for a, b in zip(mine.piles, its.piles, strict=True)]
            piles = [pile for pile, (a, b) in enumerate(sizes) if a != b and pile not in (WASTE, STOCK)]
            doubts += [pile_name(pile, best.is_mirrored) for pile in piles]
            doubts += ["stock"] * (not piles and sizes[STOCK][0] != sizes[STOCK][1])
        doubts += ["pass"] * (other.board.redeals_left != best.board.redeals_left)
        if not doubts and _seen_in_the_talon(best) != _seen_in_the_talon(other):
            doubts.append("w")  # a draw was missed, and it is not known which
    return list(dict.fromkeys(doubts))


def _seen_in_the_talon(guess: Guess) -> list[bool]:
    start = _start_of(guess)
    return [bool(guess.beliefs[card].whole.weight) for card in start.piles[WASTE] + start.piles[STOCK][::-1]]


def _start_of(guess: Guess) -> Board:
    return guess.history.from_the_start()[0].board


def unordered_in(game: Transcribed) -> list[Span]:
    """Of moves that fell between the same two frames, and fit in another order too or passed over an unseen card."""
    line, rules = game.guess.history.from_the_start()[1:], game.guess.rules
    spans = list(spans_within(game.guess.unordered, len(line)))
    spans += [(it.moves, it.moves + 1) for it in line[:-1] if has_a_top_without(game.named, it.board)]
    referee = Referee(game.start, rules)
    for seconds, together in groupby(line, lambda history: history.seconds):
        numbers, is_open = [history.moves for history in together], False
        for number in numbers:
            is_open |= number < numbers[-1] and _may_swap(
                referee.position(), rules, *game.moves[number - 1 : number + 1]
            )
            referee.play(game.moves[number - 1])
        # A run may have been put together before it was moved, or after.
        is_open |= sum(line[number - 1].step.target < COLUMNS for number in numbers) > 1
        spans += [(numbers[0], numbers[-1])] * (is_open and seconds is not None)
    return list(_joined(spans))


def _may_swap(position: Position, rules: Rules, first: str, second: str) -> bool:
    return first != second and not verification_of(Referee(position, rules), [second, first]).illegal_move


def _joined(spans: list[Span]) -> Iterator[Span]:
    if not spans:
        return
    (first, last), *rest = sorted(spans)
    for begins, ends in rest:
        if begins > last:
            yield first, last
            first = begins
        last = max(last, ends)
    yield first, last
