"""An episode ends just where the referee, trying every line, finds no progress."""

from dataclasses import replace
from random import Random

import gymnasium
import pytest

from solitaire_solver import Deal, Rules, parse_deal
from solitaire_solver.games.klondike.referee import Referee
from solitaire_solver.gym import ACTIONS
from tests.support.under_way import random_position

MOST_POSITIONS = 300


def moves_to_progress(start, rules):
    """The fewest, turns of the stock aside; 0 if no line makes any, or None if there are too many lines."""

    def same_in_effect(position):
        return frozenset(zip(position.columns, position.face_down, strict=True)), position.foundations

    reached, turning = [], Referee(start, rules)
    for _ in range(60):
        if (position := turning.position()).current_pass == 1 and position.stock:
            return 1
        reached += position.waste[-1:]
        for move in {"draw", "redeal"} & set(turning.legal_moves()):
            turning.play(move)
    layer, seen = [replace(start, stock=(), waste=())], {same_in_effect(start)}
    for depth in range(1, MOST_POSITIONS):
        layer, last = [], layer
        for position in last:
            if any(" w " in move for card in set(reached) for move in legal(replace(position, waste=(card,)), rules)):
                return depth
            for move in legal(position, rules):
                (game := Referee(position, rules)).play(move)
                after = game.position()
                if after.face_down != start.face_down or sum(after.foundations) > sum(start.foundations):
                    return depth
                if same_in_effect(after) not in seen:
                    seen.add(same_in_effect(after))
                    layer.append(after)
        if not layer or len(seen) > MOST_POSITIONS:
            return None if layer else 0
    raise AssertionError


def legal(position, rules):
    return Referee(position, rules).legal_moves()


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(1),
        Rules(3, 3),
        Rules(1, 1),
        Rules(4, None, False),
        Rules(5, spaces="any"),
        Rules(2, 1, False, "any"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_it_ends_just_where_no_line_makes_progress(rules):
    env, random, depths = gymnasium.make("solitaire_solver.gym:Klondike-v0", rules=rules).unwrapped, Random(0), []
    for seed in range(60):
        knotted = {"deal": Deal(replace(random_position(random), current_pass=rules.passes or 2), rules)}
        info = env.reset(seed=seed, options=knotted if seed % 2 else None)[1]
        game = env.transcript.deal.solitaire.referee()
        for _ in range(150):
            actions = info["action_mask"].nonzero()[0]
            action = random.choices(actions, [1 if it >= ACTIONS["part_of_run"].start else 20 for it in actions])[0]
            if move := env.moves().get(action):  # unless it was over when it was dealt
                game.play(move)
            *_, is_over, _, info = env.step(action)
            if move != "draw" or is_over or rules.passes:
                depths.append(depth := moves_to_progress(game.position(), rules))
                assert depth is None or is_over == (depth == 0), Deal(game.position(), rules)
            if is_over:
                break
    assert (depths.count(0) > 5, any(depth and depth > 1 for depth in depths)) == (True, True)
    assert depths.count(None) < len(depths) / 100


def test_a_dead_end_with_thousands_of_ways_to_shuffle_cards():
    text = """waste: QD KD JS
        foundations: 7C JH 8S 9D
        1: 9C
        2: TC
        3: QC JD
        4: KH
        5: TS
        6: QS
        7: [8C KC QH 9S KS TD] JC"""
    env = gymnasium.make("solitaire_solver.gym:Klondike-v0")
    assert env.reset(options={"deal": parse_deal(text)})[1]["action_mask"].nonzero()[0].tolist() == [0]
    assert env.step(0)[1:4] == (0, True, False)
