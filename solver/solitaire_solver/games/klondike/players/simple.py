"""Two players who look no further than the next move: one at random, and one by the classic tips."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from ....support.limits import Budget, Limits
from ...cards import IS_RED, RANK, SUIT, Card, hosts_of
from ..hidden.guaranteed_score import guaranteed_score
from ..hidden.view import IDLE_PASSES, View
from ..position import Position

TIPS = {
    "stock-first": "turn the stock before any other move",
    "expose": "prefer a move that exposes a hidden card, in the column with most hidden",
    "aces": "play aces up at once",
    "king-colour": "choose the colour of the king for a space by the cards that wait for it",
}


class Choice(NamedTuple):
    moves: list[str]
    card: Card
    goes_up: bool
    hidden: int  # face-down cards in the column that it uncovers


def card_choices(view: View) -> list[Choice]:
    """The moves that cannot be undone, so that a game ends: none takes a card back, or only changes its host."""
    position, choices = view.position, []
    for move in view.legal_moves():
        if " " not in move or " f " in move:
            continue
        card, source, target = move.split()
        if source == "w":
            choices.append(Choice([move], card, target == "f", 0))
            continue
        column, hidden = position.columns[int(source[1]) - 1], position.face_down[int(source[1]) - 1]
        row = column.index(card)
        if target == "f" or (row == hidden and (hidden or position.columns[int(target[1]) - 1])):
            choices.append(Choice([move], card, target == "f", hidden if row == hidden else 0))
        elif row > hidden and RANK[host := column[row - 1]] == position.foundations[SUIT[host]] + 1:
            choices.append(Choice([move, f"{host} {source} f"], host, True, hidden if row - 1 == hidden else 0))
    return choices


def turn_stock(view: View) -> list[str]:
    position, passes = view.position, view.rules.passes
    may_redeal = position.waste and (passes is None or position.current_pass < passes)
    return ["draw"] if position.stock else ["redeal"] if may_redeal else []


def or_the_last_cards(view: View, moves: list[str]) -> list[str]:
    """The moves; but if they give up a game for money, those that gain the last cards that can be had."""
    gives_up = not moves or (moves == ["redeal"] and view.idle_passes == IDLE_PASSES - 1)
    return guaranteed_score(view, Budget(Limits())).moves if gives_up and view.rules.is_for_money else moves


def random_player(view: View, random: Random) -> list[str]:
    choices = [moves for moves in [*(choice.moves for choice in card_choices(view)), turn_stock(view)] if moves]
    return or_the_last_cards(view, random.choice(choices) if choices else [])


def _waiting_for(position: Position, king: Card) -> int:
    """Counts the cards in columns headed by a queen that fits on this king, or a jack that fits on such a queen."""
    heads = [
        (column[down], down + 1) for column, down in zip(position.columns, position.face_down, strict=True) if column
    ]
    return sum(
        size for head, size in heads if king in hosts_of(head) or (head[0] == "J" and IS_RED[head] == IS_RED[king])
    )


def _wrong_king(view: View, choice: Choice) -> bool:
    """Whether to pass over a king, for one pass: nothing waits for it, and the stock has one that cards need."""
    position = view.position
    if choice.goes_up or RANK[choice.card] < 13 or view.idle_passes > 1 or position.columns.count(()) > 1:
        return False
    others = [card for card in position.stock + position.waste if card[0] == "K" and _waiting_for(position, card)]
    return bool(others) and not _waiting_for(position, choice.card) and bool(turn_stock(view))


def tips_player(view: View, random: Random, tips: Collection[str] = tuple(TIPS)) -> list[str]:
    """Plays by the tips. Where they are silent, it moves a card at random before it draws."""
    if "stock-first" in tips and view.position.stock and not view.position.waste:
        return ["draw"]
    choices = [choice for choice in card_choices(view) if not ("king-colour" in tips and _wrong_king(view, choice))]

    def preference(choice: Choice) -> tuple[float, ...]:
        is_ace = "aces" in tips and choice.goes_up and RANK[choice.card] == 1
        is_king = "king-colour" in tips and not choice.goes_up and RANK[choice.card] == 13
        waiting = _waiting_for(view.position, choice.card) if is_king else 0
        return is_ace, (choice.hidden if "expose" in tips else 0) + waiting / 2, random.random()

    return or_the_last_cards(view, max(choices, key=preference).moves if choices else turn_stock(view))
