"""The search for a line that shows a card, against plain search over the referee's moves."""

from random import Random

import pytest

from solitaire_solver.games.cards import UNKNOWN
from solitaire_solver.games.klondike.engine import compiled as engine
from solitaire_solver.games.klondike.hidden.showing import showing_line
from solitaire_solver.support.limits import Budget, Limits
from tests.support.checks import check_showing


def test_the_cases_cover_both_answers_and_both_kinds_of_lid(views):
    kinds = [(can_show, UNKNOWN in view.position.waste) for view, can_show in views]
    assert min(map(kinds.count, [(True, True), (True, False), (False, True), (False, False)])) > 50


def test_a_line_is_found_just_where_there_is_one(views):
    for view, can_show in views:
        moves = showing_line(view, Budget(Limits())).decided_moves()
        assert (moves is not None) == can_show, view
        assert not can_show or view.up_to_a_new_card(moves) == (moves, None), view


@pytest.mark.parametrize("without", [None, *engine.PRUNING])
def test_with_each_rule_switched_off_and_any_stand_ins(views, without):
    random = Random(without)
    for view, can_show in views:
        check_showing(engine, view, can_show, engine.ALL_PRUNING ^ engine.PRUNING.get(without, 0), random)
