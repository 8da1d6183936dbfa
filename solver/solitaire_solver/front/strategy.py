"""Players who cannot see hidden cards, measured on the same deals."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from ..api.result import FORMAT
from ..core.errors import InputError
from ..result_files.result_file import Job, ResultFile, encoding_of
from ..result_files.rows import Row, encoded, key_of
from ..studies.players import PLAYERS, WITHOUT_A_TIP, OurPlayer, player_named
from ..studies.standings import standings
from ..studies.statistics import name_of
from ..studies.tallies import Tallies
from ..studies.tournament import Match, Turn
from ..workers.in_order import in_order
from .audience import Audience
from .deals import Deals
from .given import Given, Workers

NAMES = tuple(PLAYERS)


class Contest(NamedTuple):
    players: Sequence[str] = ()  # all of ours, if none is named
    each_tip: bool = False
    output: Path | None = None  # for a row for each game
    moves: bool = False  # in each row
    force: bool = False


Table = dict[str, list[dict[str, Any]]]  # a row for each player, by the name of the rules


def run(given: Given, contest: Contest, workers: Workers, audience: Audience) -> Table:
    if contest.moves and not contest.output:
        raise InputError("--moves needs -o, the file for the games")
    deals, tallies, told = Deals(given, contest.force, audience, "`strategy`"), Tallies(), set[tuple[str, str]]()
    players = {
        player.name: player for player in map(player_named, contest.players or (() if contest.each_tip else NAMES))
    }
    players |= {name: OurPlayer(name) for name in ("tips", *WITHOUT_A_TIP) if contest.each_tip}
    match = Match(deals.dealing.rules, deals.dealing.shuffle, players, contest.moves, contest.force)
    first, jobs = deals.jobs()
    if not first:
        return {}

    def note(row: Row) -> None:
        tallies.add(row)
        count()
        if row.get("fault") and (row["player"], row["fault"]) not in told:
            told.add((row["player"], row["fault"]))
            audience.warn(f"{row['player']} loses {name_of(row)}, as {row.get('reason')}")

    with ExitStack() as stack:
        results = stack.enter_context(deals.results(contest.output, match, first)) if contest.output else None
        if results:
            results.widen(first, ["player"])  # it has no row, if it is of an older release
        if results and contest.force:
            results.drop(match.is_outdated)
        count = stack.enter_context(audience.progress(deals.total and deals.total * len(players), "game"))
        if not (may_fork := all(isinstance(player, OurPlayer) for player in players.values())):
            os.environ.setdefault("OMP_NUM_THREADS", "1")  # or a user's library takes every core in every worker
        games = in_order(match, _to_play(match, jobs, results, note), *workers, match.abandon, may_fork)
        for row in stack.enter_context(closing(games)):
            if results:
                results.add(key_of(row), encoded(row, encoding_of(results.path), results.columns))
            note(row)
    return _table(tallies, list(players), deals.seeds.shuffle if deals.seeds else None)


def _to_play(
    match: Match, jobs: Iterable[Job], results: ResultFile | None, on_kept: Callable[[Row], None]
) -> Iterator[Turn]:
    for job, stored in results.paired(jobs) if results else ((job, []) for job in jobs):
        rows = {one.row["player"]: one.row for one in stored}
        for player in match.players:
            if player in rows:
                on_kept(rows[player])
            else:
                yield Turn(job, player)


def _table(tallies: Tallies, players: list[str], shuffle: str | None) -> Table:
    ranked = sorted(tallies.of_players(), key=lambda one: players.index(one.player))
    table: Table = {}
    for one, standing in zip(ranked, standings(ranked), strict=True):
        row = {"format": FORMAT, "game": one.game, "shuffle": shuffle, "rules": one.rules} | standing
        if one.player in WITHOUT_A_TIP:
            tips = next(other for other in ranked if (other.player, other.rules) == ("tips", one.rules))
            row |= tips.gain_over(one, "tip_gain")
        table.setdefault(one.rules_name, []).append(row)
    return table
