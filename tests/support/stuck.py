"""Games in which simple play has got stuck, and what their player would type."""

from collections.abc import Iterator
from itertools import count
from random import Random

from solitaire_solver import Rules, numbered_deal
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.players.simple import tips_player
from solitaire_solver.games.klondike.position import Position
from tests.support.helpers import piles_and_rules


def stuck_games(rules: Rules, first: int = 1) -> Iterator[tuple[int, Position]]:
    """Each with its seed, and with every card known."""
    for seed in count(first):
        dealer = Dealer(*piles_and_rules(numbered_deal(seed, rules=rules)))
        if not dealer.play_out(tips_player, Random(0)):
            yield seed, dealer.game.position()


def typed(position: Position, rules: Rules) -> list[str]:
    """From the first question to the last, as the prompt's own example has it. Passes are unlimited."""
    columns = [
        f"{down} {cards[down]}{''.join(card[1] for card in cards[down + 1 :])}" if cards else ""
        for cards, down in zip(position.columns, position.face_down, strict=True)
    ]
    lines = ["n", *columns, " ".join(position.foundation_tops())]
    if rules.draw > 1:
        lines += [position.waste[-1], str(len(position.stock))] if position.waste else [""]
    return [line.lower().replace("t", "10") for line in lines]
