"""Our players and a user's own, each playing one game before the referee."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from ...games.deal import Deal
from ...games.klondike.hidden.view import Dealer, Player
from ...games.klondike.players.best import best_player, quick_player
from ...games.klondike.players.guide import GUIDE_TIPS, guide_player
from ...games.klondike.players.simple import TIPS, random_player, tips_player
from ...support.errors import IllegalMoveError, InputError, SolverError, quoted
from ...support.limits import MOST_MOVES
from ...support.user_code.calling import CallError, call_here, generators_seeded
from ...support.user_code.function import UserFunction

PLAYERS: dict[str, Player] = {
    "random": random_player,
    "tips": tips_player,
    "guide": guide_player,
    "quick": quick_player,
    "best": best_player,
}
WITHOUT_A_TIP: dict[str, Player] = {
    **{f"tips without {tip}": partial(tips_player, tips=set(TIPS) - {tip}) for tip in TIPS},
    **{f"guide without {tip}": partial(guide_player, tips=set(GUIDE_TIPS) - {tip}) for tip in GUIDE_TIPS},
}
SECONDS_A_MOVE = 10.0
MOST_VISITS = 20  # to one position; a player who chooses by chance comes back to some


class Fault(NamedTuple):
    kind: str
    reason: str


class GameReport(NamedTuple):
    fault: Fault | None
    seconds: float
    data_files: str | None = None  # a listing of those that the player has read


@dataclass(frozen=True)
class BuiltInPlayer:
    name: str
    digest = None

    def play(self, dealer: Dealer, random: Random) -> GameReport:
        started = process_time()
        try:
            dealer.play_out((PLAYERS | WITHOUT_A_TIP)[self.name], random)
        except IllegalMoveError as error:
            raise SolverError(f"the player {self.name} broke a rule: {error}") from error
        return GameReport(None, process_time() - started)

    def close(self) -> None:
        """Does nothing, as a built-in player holds no process."""


class UserPlayer(UserFunction):
    """A function in a user's module, from a view and its legal moves to a move, or to None."""

    def play(self, dealer: Dealer, random: Random) -> GameReport:
        with self.in_use() as process:
            started = perf_counter()
            try:
                process.begin(random.getrandbits(32))
                return GameReport(_played_out(partial(process.call, seconds=self.seconds), dealer), *process.end())
            except CallError as error:
                return GameReport(_fault_of(error, dealer, self.seconds), perf_counter() - started)


@dataclass(frozen=True)
class FunctionPlayer:
    """Such a function that a program has handed over. It runs in the process that plays, with no limit on its time."""

    name: str
    function: Callable[..., object]
    digest = None

    def play(self, dealer: Dealer, random: Random) -> GameReport:
        with generators_seeded(random.getrandbits(32)):
            started = process_time()
            try:
                fault = _played_out(partial(call_here, self.function), dealer)
            except CallError as error:
                fault = _fault_of(error, dealer)
            return GameReport(fault, process_time() - started)


def _played_out(choose: Callable[[tuple[object, ...]], str | None], dealer: Dealer) -> Fault | None:
    visits = Counter[object]()
    while not dealer.game.is_won() and (legal := dealer.game.legal_moves()):
        seen, number = dealer.view().position, len(dealer.moves) + 1
        visits[place := (seen.columns, seen.stock, seen.waste)] += 1
        if visits[place] > MOST_VISITS:
            return Fault("circles", f"it went round in circles, and came to one position {visits[place]} times")
        if number > MOST_MOVES:
            return Fault("circles", f"it went round in circles for {MOST_MOVES:,} moves")
        if (move := choose((Deal(seen, dealer.rules), legal))) is None:
            break
        try:
            dealer.play(move)
        except IllegalMoveError as error:
            return Fault("illegal", f"its move {number}, {quoted(move)}, is illegal: {error}")
    return None


def _fault_of(error: CallError, dealer: Dealer, seconds: float = inf) -> Fault:
    number = len(dealer.moves) + 1
    if error.kind == "value":
        return Fault("illegal", f"its move {number} is {error.words}, which is no string")
    how = {"raised": "it raised ", "timeout": f"it took more than the time limit of {seconds:g} s"}
    return Fault(error.kind, f"at move {number} {how.get(error.kind, '')}{error.words}")


AnyPlayer = BuiltInPlayer | UserPlayer


def player_named(name: str, seconds_a_move: float = SECONDS_A_MOVE) -> AnyPlayer:
    if ":" in name:
        return UserPlayer(name, seconds_a_move)
    if name not in PLAYERS:
        raise InputError(
            f"there is no player {quoted(name)}; choose from {', '.join(PLAYERS)}, or give module:function"
        )
    return BuiltInPlayer(name)
