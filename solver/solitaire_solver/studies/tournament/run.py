"""Runs a tournament: each player plays each deal without seeing its hidden cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from ...formats.results.result_file import Job, Mismatch, ResultFile, encoding_of
from ...formats.results.rows import Row, encoded, key_of
from ...games.result import FORMAT
from ...support.errors import ErrorKind, InputError
from ...support.reporter import Reporter
from ...support.workers.in_order import WorkerOptions, in_order
from ..deals import Deals, DealStream
from ..statistics.standings import standings
from ..statistics.tallies import Tallies
from ..statistics.tally import name_of
from .games import GameJob, Tournament
from .history import histories_in, job_of
from .players import PLAYERS, SECONDS_A_MOVE, WITHOUT_A_TIP, AnyPlayer, BuiltInPlayer, player_named


class TournamentOptions(NamedTuple):
    players: Sequence[str] = ()  # all of ours, if none is named
    each_tip: bool = False
    output: Path | None = None  # for a row for each game
    moves: bool = False  # put the moves in each row
    force: bool = False
    time_limit: float = SECONDS_A_MOVE  # for each move of a user's player


Table = dict[str, list[dict[str, Any]]]  # a row for each player, by the name of the rules


def run_tournament(given: Deals, options: TournamentOptions, workers: WorkerOptions, reporter: Reporter) -> Table:
    """Has each player play each deal, and gives their standings."""
    if not options.time_limit > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {options.time_limit:g}")
    deals, tallies, told = (
        DealStream(given, options.force, reporter, "a simulated player"),
        Tallies(),
        set[tuple[str, str]](),
    )

    def note(row: Row) -> None:
        tallies.add(row)
        count()
        if row.get("fault") and (row["player"], row["fault"]) not in told:
            told.add((row["player"], row["fault"]))
            reporter.warn(f"{row['player']} loses {name_of(row)}, as {row.get('reason')}")

    with ExitStack() as stack:
        players = {player.name: player for player in _players(options, workers, stack)}
        tournament = Tournament(deals.dealing.shuffle, players, options.moves)
        first, jobs = deals.jobs()
        if not first:
            return {}
        results = stack.enter_context(deals.results(options.output, tournament, first)) if options.output else None
        if results:
            _resume(results, tournament, options.force, workers)
        count = stack.enter_context(reporter.progress(deals.total and deals.total * len(players), "game"))
        games = in_order(tournament, _to_play(tournament, jobs, results, note), *workers, tournament.abandon)
        for row, is_new in stack.enter_context(closing(games)):
            if results and is_new:
                results.add(key_of(row), encoded(row, encoding_of(results.path), results.columns))
            note(row)
    return _table(tallies, list(players), deals.seeds.shuffle if deals.seeds else None)


def _players(options: TournamentOptions, workers: WorkerOptions, stack: ExitStack) -> Iterator[AnyPlayer]:
    for name in options.players or (() if options.each_tip else PLAYERS):
        player = stack.enter_context(closing(player_named(name, options.time_limit)))
        if workers != WorkerOptions():
            player.close()  # each worker loads it for itself
        yield player
    whole = "guide" if "guide" in options.players else "tips"
    yield from (BuiltInPlayer(name) for name in (whole, *WITHOUT_A_TIP) if options.each_tip and name.startswith(whole))


def _resume(results: ResultFile, tournament: Tournament, force: bool, workers: WorkerOptions) -> None:
    """Readies a file for resuming. The games of a player who has changed are refused, or with `force` dropped."""
    histories = {name: one for name, one in histories_in(results.rows()).items() if name in tournament.players}
    changes = {name: change for name, one in histories.items() if (change := one.change(tournament.players[name]))}
    sample = [
        GameJob(job_of(row), name, row) for name, one in histories.items() if name not in changes for row in one.sample
    ]
    with closing(in_order(tournament.plays_otherwise, sample, *workers, lambda _: False)) as answers:
        for (_, name, row), differs in zip(sample, answers, strict=True):
            if differs and row:
                changes.setdefault(name, f"{name} has changed, and now plays {name_of(row)} otherwise")
    differs_in_moves = any((not tournament.with_moves) in one.with_moves for one in histories.values())
    mismatch = (Mismatch.LACKS_MOVES if tournament.with_moves else Mismatch.HAS_MOVES) if differs_in_moves else None
    if (changes or mismatch) and not force:
        causes = ", and ".join(filter(None, [*changes.values(), mismatch]))
        facts = {"path": results.path, "changes": list(changes.values()), "mismatch": mismatch}
        raise InputError(f"{results.path} is left as it is, because {causes}", ErrorKind.OTHER_GAMES, **facts)
    has_own = any(player.digest for player in tournament.players.values())
    results.widen(["player_files" if has_own else "player"])
    if changes:
        results.drop(lambda row: row["player"] in changes)


def _to_play(
    tournament: Tournament, jobs: Iterable[Job], results: ResultFile | None, on_kept: Callable[[Row], None]
) -> Iterator[GameJob]:
    for job, stored in results.paired(jobs) if results else ((job, []) for job in jobs):
        rows = {one.row["player"]: one.row for one in stored}
        for player in tournament.players:
            if player in rows and not tournament.is_due_again(rows[player]):
                on_kept(rows[player])
            else:
                yield GameJob(job, player, rows.get(player))


def _table(tallies: Tallies, players: list[str], shuffle: str | None) -> Table:
    ranked = sorted(tallies.of_players(), key=lambda one: players.index(one.player))
    table: Table = {}
    for one, standing in zip(ranked, standings(ranked), strict=True):
        row = {"format": FORMAT, "game": one.game, "shuffle": shuffle, "rules": one.rules} | standing
        if one.player in WITHOUT_A_TIP:
            whole = one.player.split()[0]
            tips = next(other for other in ranked if (other.player, other.rules) == (whole, one.rules))
            row |= tips.gain_over(one, "tip_gain")
        table.setdefault(one.rules_name, []).append(row)
    return table
