import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np

from solitaire_solver import Deal, Rules, numbered_deal, solve
from solitaire_solver.games.cards import PACK, RANKS, UNKNOWN
from solitaire_solver.games.klondike.position import Position
from solitaire_solver.gym.card_images import CARD_WIDTH, card_image
from tests.gym.common import NAME, action_for


def frame_of(position):
    (env := gymnasium.make(NAME, render_mode="rgb_array")).reset(options={"deal": Deal(position, Rules())})
    return env.render()


def is_clear_of_the_edges(frame):
    return len(np.unique(np.concatenate([frame[0], frame[-1], frame[:, 0], frame[:, -1]]), axis=0)) == 1


def test_each_move_of_a_win_has_a_new_frame_of_the_same_size():
    (env := gymnasium.make(NAME, render_mode="rgb_array_list")).reset(seed=24)
    for move in (moves := solve(numbered_deal(24)).moves):
        env.step(action_for(env, move))
    frames = env.render()
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((704, 656, 3), "uint8")}
    assert len({hash(frame.tobytes()) for frame in frames}) == len(moves) + 1
    assert all(map(is_clear_of_the_edges, frames))


def test_the_longest_column_fits():
    run = [rank + "SH"[place % 2] for place, rank in enumerate(RANKS[::-1])]
    rest = [card for card in PACK if card not in run]
    columns = (*((card,) for card in rest[:5]), tuple(rest[5:9]), (*rest[9:15], *run))
    assert is_clear_of_the_edges(frame_of(Position(columns, (0, 0, 0, 0, 0, 3, 6), tuple(rest[15:]))))


def test_no_hidden_card_shows():
    start = numbered_deal(24).piles
    turned = tuple((*column[-2::-1], column[-1]) for column in start.columns)
    assert np.array_equal(frame_of(start), frame_of(replace(start, columns=turned, stock=start.stock[::-1])))


def test_a_covered_card_can_be_told_from_every_other():
    in_column, in_waste = (0, 0, CARD_WIDTH, 0.3 * CARD_WIDTH), (0, 0, CARD_WIDTH / 2, CARD_WIDTH)
    for showing in (in_column, in_waste):
        assert len({card_image(card).crop(showing).tobytes() for card in (*PACK, UNKNOWN)}) == 53


def test_pillow_is_loaded_only_for_a_frame():
    code = f"""
import sys, gymnasium
env = gymnasium.make({NAME!r}, render_mode="rgb_array")
env.reset(), env.step(0), print("PIL" in sys.modules), env.render(), print("PIL" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]
