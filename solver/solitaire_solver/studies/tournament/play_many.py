"""Has a player play many deals for a program, on every core."""

import warnings
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import TypeAlias

from ...formats.results.result_file import Job
from ...games.deal import Deal, require_klondike
from ...games.klondike.rules import Rules
from ...support.errors import InputError
from ...support.progress import with_a_bar
from ..dealing import JobDealer
from ..streaming import DealsOrSeeds, Study
from .played import PlayedGame, abandoned_game, play_game
from .players import PLAYERS, BuiltInPlayer, FunctionPlayer

Choose: TypeAlias = Callable[[Deal, list[str]], str | None]


@dataclass(frozen=True)
class _Table(JobDealer):
    player: BuiltInPlayer | FunctionPlayer

    def __call__(self, jobs: list[Job]) -> list[PlayedGame]:
        return [play_game(self.deal_of(job), self.player)[0] for job in jobs]

    def abandon(self, job: Job) -> PlayedGame:
        return abandoned_game(self.deal_of(job), self.player.name)


def play_many(
    deals: DealsOrSeeds,
    player: str | Choose,
    *,
    rules: Rules | None = None,
    jobs: int | None = None,
    shuffle: str = "pysolfc",
    progress: bool = False,
) -> Generator[PlayedGame, None, None]:
    """Yields the player's game on each deal or seed, in order. `rules` replace a deal's own.

    The player is the name of one of ours, or a function from a view and its legal moves to a move, or to None.
    """
    study = Study(deals, shuffle, rules, jobs, lambda deal: require_klondike(deal, "a simulated player"))
    games = _games(study, _player_from(player))
    return with_a_bar(games, study.total, "game") if progress else games


def _player_from(player: object) -> BuiltInPlayer | FunctionPlayer:
    if callable(player):
        return FunctionPlayer(getattr(player, "__name__", type(player).__name__), player)
    if not isinstance(player, str) or player not in PLAYERS:
        raise InputError(f"there is no player {player!r:.60}; choose from {', '.join(PLAYERS)}, or give a function")
    return BuiltInPlayer(player)


def _games(study: Study, player: BuiltInPlayer | FunctionPlayer) -> Generator[PlayedGame, None, None]:
    with ExitStack() as stack:
        if isinstance(player, FunctionPlayer) and study.processes > 1:
            from ...support.user_code.shipping import shipped

            player = replace(player, function=stack.enter_context(shipped(player.function)))
        table, told = _Table(study.shuffle, player), set[str]()
        for _, game in stack.enter_context(closing(study.values(table, table.abandon))):
            if game.fault and game.fault not in told:
                told.add(game.fault)
                warnings.warn(f"{game.player} loses {game.deal.name}, as {game.reason}", RuntimeWarning, stacklevel=2)
            yield game
