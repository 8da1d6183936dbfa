"""Cancelling, and what the limits bound. How soon work ends is for benchmarks/library.py."""

from itertools import cycle, islice
from threading import Event

import pytest

from solitaire_solver import (
    Guide,
    InputError,
    Limits,
    MoojubRules,
    Rules,
    Verdict,
    analyze,
    format_deal,
    hint,
    numbered_deal,
    read_transcript,
    solve,
    verify,
)
from solitaire_solver.analysis.klondike import hints
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.formats.transcripts import writing
from solitaire_solver.games.klondike import backends
from solitaire_solver.games.klondike.engine import compiled as engine
from solitaire_solver.games.outcomes import SearchOutcome
from solitaire_solver.support import limits as limits_module
from solitaire_solver.support.limits import ProcessLimits
from tests.support.helpers import DATA, HARD_LOSS, cli, piles_and_rules, solvitaire

CANCELLED = "the work was cancelled"
UNSEEN = as_seen(numbered_deal(24), ["draw"] * 8)


class SetAfter:
    """An event that sets itself when it has been asked so often, so that the work is cut at a known point."""

    def __init__(self, asks):
        self.left = asks

    def is_set(self):
        self.left -= 1
        return self.left < 0


@pytest.mark.parametrize("backend", ["auto", "dfs", "cpsat", "both"])
@pytest.mark.parametrize("asks", [0, 3, 100])
def test_cancelling_ends_a_search_as_unknown(backend, asks):
    result = solve(solvitaire(HARD_LOSS), backend=backend, limits=Limits(cancel=SetAfter(asks)))
    assert (result.verdict, result.reason, result.nodes < 100_000) == (Verdict.UNKNOWN, CANCELLED, True)


def test_cancelling_ends_every_other_kind_of_work():
    (cancel := Event()).set()
    limits = Limits(cancel=cancel)
    assert solve(numbered_deal(2, rules=MoojubRules("free")), limits=limits).reason == CANCELLED
    assert solve(numbered_deal(7), goal="max-score", limits=limits).reason == CANCELLED
    assert analyze(numbered_deal(24), limits=limits).reason == CANCELLED
    assert hint(UNSEEN, limits=limits).reason == hint(numbered_deal(24), limits=limits).reason == CANCELLED
    with pytest.raises(InputError, match="Event"):
        Limits(cancel=True)


@pytest.mark.parametrize("asks", [5, 20, 100])
def test_a_cancelled_search_for_the_shortest_keeps_its_win_and_a_true_bound(asks):
    result = solve(solvitaire(50_000_012, draw=1), goal="shortest", limits=Limits(cancel=SetAfter(asks)))
    assert (result.verdict, result.optimal, result.reason) == (Verdict.WINNABLE, False, CANCELLED)
    assert result.lower_bound < result.length


def test_a_table_whose_growth_is_stopped_is_left_whole():
    search = engine.Search(engine.Problem(*piles_and_rules(solvitaire(HARD_LOSS))), 24)
    other = engine.Search(engine.Problem(*piles_and_rules(solvitaire(HARD_LOSS))), 24)
    assert search.dive(30_000, 1 << 30) == other.dive(30_000, 1 << 30) == 2  # unfinished
    assert search.dive(1 << 20, 1 << 30, lambda: True) == 3  # no room
    assert search.dive(1000, 1 << 30) == other.dive(1000, 1 << 30) == 2


def test_memory_that_the_caller_holds_counts_only_on_the_command_line(monkeypatch):
    resident = limits_module._resident_bytes
    monkeypatch.setattr(limits_module, "_resident_bytes", lambda: resident() + (1100 << 20))
    assert solve(numbered_deal(24), backend="cpsat").verdict is Verdict.WINNABLE
    assert "memory limit" in solve(numbered_deal(24), backend="cpsat", limits=ProcessLimits()).reason


def test_memory_that_cpsat_takes_counts(monkeypatch):
    growing = iter(range(1 << 30, 1 << 50, 600 << 20))
    monkeypatch.setattr(limits_module, "_resident_bytes", lambda: next(growing))
    assert "memory limit" in solve(solvitaire(HARD_LOSS), backend="cpsat").reason


def test_hint_keeps_to_its_time_limit(monkeypatch):
    assert hint(UNSEEN).reason is None
    monkeypatch.setattr(hints, "SAMPLES", 10**9)  # days of work, while the stock is unseen
    found = hint(as_seen(numbered_deal(24), []), limits=Limits(seconds=0.3))
    assert found.plan
    assert found.reason == "the time limit of 0.3 s was reached"


@pytest.mark.parametrize(("seed", "verdict"), [(24, Verdict.WINNABLE), (7, Verdict.UNWINNABLE)])
def test_the_moves_settle_a_position_whose_own_search_meets_a_limit(monkeypatch, seed, verdict):
    decide, first = backends.decide, iter([SearchOutcome(Verdict.UNKNOWN, "dfs", 0, reason="a limit")])
    monkeypatch.setattr(backends, "decide", lambda *arguments: next(first, None) or decide(*arguments))
    analysis = analyze(numbered_deal(seed))
    assert (analysis.verdict, analysis.reason == "a limit") == (verdict, False)


def test_analyze_in_little_memory_is_never_unknown_beside_a_winning_move():
    analysis = analyze(numbered_deal(159, rules=Rules(1, 3)), limits=Limits(memory=48 << 20))
    assert Verdict.WINNABLE in analysis.options.values()
    assert analysis.verdict is Verdict.WINNABLE


def test_an_analysis_that_is_cut_short_is_the_whole_one_or_says_so():
    deal, moves = read_transcript(DATA / "klondike-thrown-away.txt")
    for game in [(deal, moves), (numbered_deal(2, rules=Rules(3, 2)), ["QH t5 t2", "draw", "draw"])]:
        whole, limits_met = analyze(*game), set()
        for asks in (*range(0, 60, 2), 10**6):
            cut = analyze(*game, limits=Limits(cancel=SetAfter(asks)))
            limits_met.add(cut.limit)
            assert cut.limit or (cut.cause, cut.better_moves) == (whole.cause, whole.better_moves)
            assert not cut.cause or cut.cause.kind in (whole.cause.kind, "searched")
        assert limits_met == {CANCELLED, None}


def test_a_game_of_moojub_that_is_won_needs_no_time():
    result = solve(numbered_deal(3, rules=MoojubRules("free")))
    assert analyze(result.deal, result.moves, limits=Limits(cancel=SetAfter(0))).verdict is Verdict.WINNABLE


@pytest.mark.parametrize(
    "moves",
    ["d 99 times\n" * 80_000, "d 99 times " * 80_000, "draw x99," * 90_000, "draw\n" * 10_001],
    ids=["lines", "one line", "commas", "just over"],
)
def test_too_many_moves_are_refused(moves):
    for command in ("verify", "analyze", "solve"):
        refused = cli(command, "-", input=f"{format_deal(numbered_deal(24))}moves:\n{moves}")
        assert (refused.exit_code, "at most 10,000 moves" in refused.stderr) == (2, True)


def test_the_library_refuses_them_too():
    deal, a_pass = numbered_deal(24), ["draw"] * 8 + ["redeal"]
    for function in (verify, analyze, Guide):
        with pytest.raises(InputError, match="at most 10,000 moves"):
            function(deal, cycle(a_pass))
    guide = Guide(deal, islice(cycle(a_pass), 10_000))
    with pytest.raises(InputError, match="at most 10,000 moves"):
        guide.play("draw")
    assert len(guide.transcript.moves) == 10_000


def test_play_saves_no_game_that_cannot_be_read(tmp_path):
    played = cli("play --seed 24 -o", path := tmp_path / "game.txt", input="d 99 times " * 101 + "\nd 2 times\n")
    assert ("at most 10,000 moves" in played.stdout, len(read_transcript(path).moves)) == (True, 10_000)


def test_a_save_puts_only_new_moves_into_words(tmp_path, monkeypatch):
    told, real = [], writing.narrate_move
    monkeypatch.setattr(writing, "narrate_move", lambda *move: told.append(move) or real(*move))
    cli("play --seed 24 -o", path := tmp_path / "game.txt", input="d\n" * 50 + "undo 2\nac up\n")
    assert len(told) == 51
    assert path.read_text("utf-8") == writing.format_game(*read_transcript(path), "A game in play.", "text")


def test_generate_gives_up_on_limits_that_no_deal_fits():
    ended = cli("generate --time-limit 0.000001 --jobs 1")
    assert (ended.exit_code, ended.stderr.count("Warning"), "--time-limit" in ended.stderr) == (2, 100, True)
