"""Our players and a user's own, each playing one game before the referee."""

import reprlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from time import process_time
from typing import NamedTuple

from ..api.deal import Deal
from ..core.errors import IllegalMoveError, InputError, SolverError, printable, quoted
from ..core.limits import MOST_MOVES
from ..klondike.hidden.view import Dealer, Player
from ..klondike.players.best import best_player, quick_player
from ..klondike.players.simple import TIPS, random_player, tips_player
from ..own_code.function import OwnFunction

PLAYERS: dict[str, Player] = {"random": random_player, "tips": tips_player, "quick": quick_player, "best": best_player}
WITHOUT_A_TIP: dict[str, Player] = {f"tips without {tip}": partial(tips_player, tips=set(TIPS) - {tip}) for tip in TIPS}
MOST_VISITS = 20  # to one position; a player who chooses by chance comes back to some


class Fault(NamedTuple):
    kind: str
    reason: str


Played = tuple[Fault | None, float]  # and the seconds


@dataclass(frozen=True)
class OurPlayer:
    name: str
    digest = None

    def play(self, dealer: Dealer, random: Random) -> Played:
        started = process_time()
        try:
            dealer.play_out((PLAYERS | WITHOUT_A_TIP)[self.name], random)
        except IllegalMoveError as error:
            raise SolverError(f"the player {self.name} broke a rule: {error}") from error
        return None, process_time() - started


class OwnPlayer(OwnFunction):
    """A function from a view and its legal moves to a move, or to None."""

    def play(self, dealer: Dealer, random: Random) -> Played:
        with self.in_use(random.getrandbits(32)) as choose:
            started = process_time()
            return self._played_out(choose, dealer), process_time() - started

    def _played_out(self, choose: Callable[[Deal, list[str]], object], dealer: Dealer) -> Fault | None:
        visits = Counter[object]()
        while not dealer.game.is_won() and (legal := dealer.game.legal_moves()):
            seen, number = dealer.view().position, len(dealer.moves) + 1
            visits[place := (seen.columns, seen.stock, seen.waste)] += 1
            if visits[place] > MOST_VISITS:
                return Fault("circles", f"it went round in circles, and came to one position {visits[place]} times")
            if number > MOST_MOVES:
                return Fault("circles", f"it went round in circles for {MOST_MOVES:,} moves")
            try:
                move = choose(Deal(seen, dealer.rules), legal)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                return Fault("raised", f"at move {number} it raised {self.described(error)}")
            if move is None:
                break
            if not isinstance(move, str):
                return Fault("illegal", f"its move {number} is {printable(reprlib.repr(move))}, which is no string")
            try:
                dealer.play(str(move))
            except IllegalMoveError as error:
                return Fault("illegal", f"its move {number}, {quoted(move)}, is illegal: {error}")
        return None


AnyPlayer = OurPlayer | OwnPlayer


def player_named(name: str) -> AnyPlayer:
    if ":" in name:
        return OwnPlayer(name)
    if name not in PLAYERS:
        raise InputError(
            f"there is no player {quoted(name)}; choose from {', '.join(PLAYERS)}, or give module:function"
        )
    return OurPlayer(name)
