"""What the rules let each card do, for a player whose tap is refused."""

from solitaire_solver.games.cards import IS_RED, RANK, SUIT, Card, card_of, hosts_of, pretty
from solitaire_solver.games.klondike.solitaire import Klondike
from solitaire_solver.games.layout import STOCK
from solitaire_solver.games.moojub.position import COLUMN
from solitaire_solver.games.moojub.solitaire import Moojub
from solitaire_solver.games.registry import AnySolitaire


def refusals(game: AnySolitaire) -> dict[str, str]:
    """Words by card, or by pile. Those under "" serve for all else."""
    return _of_klondike(game) if isinstance(game, Klondike) else {"": prompt(game)}


def _of_klondike(game: Klondike) -> dict[str, str]:
    position, rules = game.position, game.rules
    face_up = [card for cards, down in zip(position.columns, position.face_down, strict=True) for card in cards[down:]]
    words = {card: _what_takes(card, rules.any_space) for card in (*face_up, *position.waste[-1:])}
    for column in position.columns:
        words |= {card: _what_takes(card, rules.any_space, False) for card in column[:-1] if card in face_up}
    if rules.worry_back:
        words |= {card: _what_takes(card, rules.any_space, False) for card in position.foundation_tops()}
    is_spent = bool(position.waste)
    return words | {
        STOCK: "That was the last time through the stock." if is_spent else "No card is left to draw.",
        "w": "Only the top card of the waste can be played.",
        "f": "In this game no card comes back from the foundations.",
        "": "A face-down card turns up when the cards on it have gone.",
    }


def _what_takes(card: Card, any_space: bool, may_go_up: bool = True) -> str:
    hosts = hosts_of(card)
    places = [f"on a {'black' if IS_RED[card] else 'red'} {pretty(hosts[0])[:-1]}"] if hosts else []
    places += ["in an empty column"] if any_space or not hosts else []
    if may_go_up:
        places.append(f"up after the {pretty(card_of(RANK[card] - 1, SUIT[card]))}" if RANK[card] > 1 else "up")
    return f"The {pretty(card)} can only go {', or '.join(places)}."


def prompt(game: AnySolitaire) -> str:
    """In Moojub, the rule that applies now."""
    if not isinstance(game, Moojub):
        return ""
    legal, opened = game.referee().legal_moves(), len(game.position.foundations)
    if not (moves := [move.split() for move in legal if " " in move]):
        return "No card can be played. Tap the stock to deal four more." if legal else "No card can be played."
    cards = " or the ".join(dict.fromkeys(pretty(card) for card, *_ in moves))
    if int(moves[0][2][1:]) <= opened:
        return f"The {cards} is next on a foundation, so it must go there."
    if opened < COLUMN:
        return f"The {cards} is the lowest card of a new suit, so it must open a row."
    return f"The {cards} may open foundation {opened + 1}" + (", or you may deal." if "deal" in legal else ".")
