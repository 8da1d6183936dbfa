"""A review answers its question, and agrees with itself."""

import json
import re
from itertools import pairwise

import pytest

from solitaire_solver import Limits, Rules, analyze, numbered_deal, read_transcript, solve
from solitaire_solver.analysis.klondike import review as reviewing
from solitaire_solver.analysis.remarks import account, chances_along, remarks_on, totals
from solitaire_solver.games.klondike.players.best import best_player
from solitaire_solver.games.klondike.players.simple import tips_player
from tests.analysis.test_review import PLAYED, as_its_player_knows, played
from tests.support.helpers import cli, few_or_all, hurry


def percent(chance):
    return f"{chance:.0%}"


@pytest.mark.parametrize("rules", [Rules(), Rules(1, 1), Rules(scoring="vegas")], ids=str)
@pytest.mark.parametrize("is_blind", [False, True])
@few_or_all("seeds", range(6, 9), range(4, 13))
def test_every_figure_is_from_one_source_and_they_add_up(monkeypatch, rules, is_blind, seeds):
    hurry(monkeypatch)
    kinds = set()
    for seed in seeds:
        deal, moves = played(seed, tips_player, 70, rules)
        found = analyze(as_its_player_knows(deal, moves) if is_blind else deal, moves, review=True)
        review, graph = found.review, chances_along(found.review)
        for one, following in pairwise(review):
            assert one.win_chance + one.luck == pytest.approx(following.best_chance)
            assert one.figures()[2] == pytest.approx(following.figures()[0])
        assert all(one.cost >= 0 and (one.shown or one.luck == one.fortune == 0) for one in review)
        cost, luck = totals(review)
        assert luck - cost == pytest.approx(review[-1].figures()[2] - review[0].figures()[0], abs=1e-6)
        if not rules.scoring:
            assert [height[:2] for height in graph[1:]] == [one.figures()[1:] for one in review]
            first, last, cost, luck = map(int, re.findall(r"([-+]?\d+)%", account(found, moves).partition("went")[2]))
            assert (first - cost + luck, f"{last}%") == (last, percent(graph[-1].turned))
            for number, _, words, _ in remarks_on(found, moves):
                before, here = graph[number - 1 : number + 1]
                shown = [*re.findall(r"\d+%", before.words)[-1:], *re.findall(r"\d+%", here.words)]
                assert set(re.findall(r"\d+%", words)) <= set(shown) == set(map(percent, (before.turned, *here[:2])))
        kinds.add(found.outcome.kind)
        if found.outcome.kind == "mistake":
            blamed = review[found.outcome.move - 1]
            is_fatal = blamed.kind == "mistake" and blamed.number == analyze(deal, moves).losing_move
            assert is_fatal or blamed.cost == max(one.cost for one in review) > 0
        if found.outcome.kind == "luck" and not found.was_lost_at_the_start:
            assert sum(one.loss for one in review) < 0.05
            assert is_blind or found.outcome.move == found.losing_move
    assert kinds & {"luck", "mistake", "open"}


def test_each_kind_of_outcome():
    deal, lost = played(15, tips_player, 30)
    win = solve(deal).moves
    games = (
        (deal, win),
        (deal, win[:5]),
        (deal, lost),
        played(24, best_player),
        played(6, tips_player, 30),
        (as_its_player_knows(deal, win[:5]), win[:5]),
    )
    outcomes = [analyze(*game, review=True).outcome for game in (*games, (numbered_deal(7), ["draw"]))]
    expected = (
        ("won", None),
        ("playing", None),
        ("mistake", 20),
        ("luck", 68),
        ("mistake", 8),
        ("open", None),
        ("luck", None),
    )
    assert [(one.kind, one.move) for one in outcomes] == [*expected]


def test_a_review_opens_with_it():
    outcome = json.loads(cli("analyze --json", PLAYED).stdout)["outcome"]
    assert (outcome["kind"], outcome["move"]) == ("open", 8)  # it may have been lost before
    assert cli("analyze", PLAYED).stdout.splitlines()[2] == outcome["text"]


def test_a_limit_leaves_every_move_judged_roughly(monkeypatch):
    """Time runs out just as the refining begins."""
    refine = reviewing.Reviewer.refine

    def too_late(self, count_one):
        self.budget.deadline = 0
        refine(self, count_one)

    monkeypatch.setattr(reviewing.Reviewer, "refine", too_late)
    found = analyze(*read_transcript(PLAYED), limits=Limits(seconds=50))
    assert found.limit == "the time limit of 50 s was reached"
    assert all(one.win_chance is not None and one.luck is not None for one in found.review)
