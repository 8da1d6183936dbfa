"""Everything that a player can say about a game. A front end turns lines or taps into these."""

from dataclasses import dataclass
from typing import Any

from ..games.cards import Card


@dataclass(frozen=True)
class GiveCard:
    """The next card of the table that is being entered, or one that has turned up."""

    card: Card


@dataclass(frozen=True)
class GiveNumber:
    """While a table is entered: a count, the pass, the draw, or which of a pile's likely readings is right."""

    number: int


@dataclass(frozen=True)
class EndPile:
    """The pile that is being entered has no more cards, or the table that was read is right."""


@dataclass(frozen=True)
class Back:
    """The last answer about the table that is being entered was a slip."""


@dataclass(frozen=True)
class ReenterPile:
    """A pile of the first table was entered wrongly. Once it is given again, the game since then is replayed."""

    pile: str


@dataclass(frozen=True)
class CorrectCard:
    """A card was given wrongly. With `has_turned_up`, the real `wrong` has just shown.

    If a move could then not have been made, that is an error, unless the game `may_go_back` to before it.
    """

    wrong: Card
    right: Card
    has_turned_up: bool = False
    may_go_back: bool = False


@dataclass(frozen=True)
class ForgetCard:
    """A card that has just turned up was given before for another, which is out of sight and so is unknown again."""

    card: Card


@dataclass(frozen=True)
class CorrectCount:
    """A pile has `by` more cards than was entered: face down in a column, in the stock, or on a foundation (`fH`)."""

    pile: str
    by: int


@dataclass(frozen=True)
class ConfirmCards:
    """The player has checked all that a picture left in doubt, and it is as it was read."""


@dataclass(frozen=True)
class ChangeRules:
    """The game has other rules than were given. They are spelled as in JSON."""

    rules: dict[str, Any]


@dataclass(frozen=True)
class MakeMove:
    """The player has made a move, advised or not."""

    move: str


@dataclass(frozen=True)
class TurnStock:
    """The player has drawn, dealt or turned the waste over, whichever the stock allows."""


@dataclass(frozen=True)
class Undo:
    """The player has taken moves back."""

    count: int = 1


@dataclass(frozen=True)
class Restart:
    """The player has taken every move back."""


@dataclass(frozen=True)
class DealAgain:
    """The player has begun the same deal again from its first move, and from now on can undo."""


@dataclass(frozen=True)
class TakeSteps:
    """The player has taken the first `count` of the advised steps, or all."""

    count: int | None = None


@dataclass(frozen=True)
class WentUp:
    """The player's app has moved a card to the foundations by itself, as soon as the advised steps let it."""

    card: Card


@dataclass(frozen=True)
class Rethink:
    """The plan is dropped, as when the player has said anew whether advice may ask to undo."""


Event = (
    GiveCard
    | GiveNumber
    | EndPile
    | Back
    | ReenterPile
    | CorrectCard
    | ForgetCard
    | CorrectCount
    | ConfirmCards
    | ChangeRules
    | MakeMove
    | TurnStock
    | Undo
    | Restart
    | DealAgain
    | TakeSteps
    | WentUp
    | Rethink
)
