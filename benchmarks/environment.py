"""Steps a second on one core, beside a wrapper around `Game` and OpenSpiel: python -m benchmarks.environment"""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

import click
import gymnasium
import numpy as np

from solitaire_solver import Game, numbered_deal
from solitaire_solver.games.cards import PACK

from .running import print_header, print_row

ENVIRONMENT, FIRST, MOST_STEPS = "solitaire_solver.gym:Klondike-v0", 80_000_000, 1000
NUMBER_OF = {card: number for number, card in enumerate(("??", *PACK), 1)}
PILES = [*(f"t{number}" for number in range(1, 8)), "f"]
ACTION_OF = {
    name: action for action, name in enumerate(["draw", "redeal", *(card + pile for card in PACK for pile in PILES)])
}


class Plain:
    """The simplest environment on `Game`: the cards in sight as an array, and a mask. It cannot tell a dead end."""

    def reset(self, seed: int) -> tuple[Any, dict[str, Any]]:
        self.game = Game(numbered_deal(seed))
        return self.observed()

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        before = self.game.score
        self.game.play(self.moves[action])
        observation, info = self.observed()
        is_over = self.game.won or not self.moves
        return observation, self.game.score - before, is_over, len(self.game.moves) == MOST_STEPS, info

    def observed(self) -> tuple[Any, dict[str, Any]]:
        view, observation, mask = self.game.view, np.zeros((10, 24), np.int8), np.zeros(len(ACTION_OF), np.int8)
        for row, pile in enumerate((*view.columns, view.stock, view.waste, view.foundations)):
            observation[row, : len(pile)] = [NUMBER_OF[card] for card in pile]
        legal = self.game.legal_moves()
        self.moves = {ACTION_OF[move[:2] + move.split()[2] if " " in move else move]: move for move in legal}
        mask[list(self.moves)] = 1
        return observation, {"action_mask": mask}


class Spiel:
    """OpenSpiel's `solitaire` in the same form. It ends a game after 150 moves, and has no draws."""

    def __init__(self) -> None:
        self.game = import_module("pyspiel").load_game("solitaire")

    def reset(self, seed: int) -> tuple[Any, dict[str, Any]]:
        self.state, self.random = self.game.new_initial_state(), Random(seed)
        return self.observed()

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.state.apply_action(action)
        observation, info = self.observed()
        return observation, self.state.rewards()[0], self.state.is_terminal(), False, info

    def observed(self) -> tuple[Any, dict[str, Any]]:
        while self.state.is_chance_node():
            self.state.apply_action(self.random.choice(self.state.chance_outcomes())[0])
        mask = np.array(self.state.legal_actions_mask(0), np.int8)
        return np.array(self.state.observation_tensor(0), np.float32), {"action_mask": mask}


def single(make: Callable[[], Any], steps: int) -> Iterator[float]:
    """Yields the steps a second, resets included, in replays of games of random legal actions."""
    random, env, games = Random(0), make(), list[list[int]]()
    while sum(map(len, games)) < steps:
        info, is_over = env.reset(seed=FIRST + len(games))[1], False
        games.append([])
        while not is_over:
            games[-1].append(int(random.choice(info["action_mask"].nonzero()[0])))
            *_, terminated, truncated, info = env.step(games[-1][-1])
            is_over = terminated or truncated
    while True:
        started = perf_counter()
        for seed, actions in enumerate(games, FIRST):
            env.reset(seed=seed)
            for action in actions:
                env.step(action)
        yield sum(map(len, games)) / (perf_counter() - started)


def vectorised(size: int, steps: int) -> Iterator[float]:
    random, envs, rounds = np.random.default_rng(0), gymnasium.make_vec(ENVIRONMENT, size), []
    infos = envs.reset(seed=FIRST)[1]
    for _ in range(max(MOST_STEPS, steps // size)):
        rounds.append((infos["action_mask"] * (1 + random.random(infos["action_mask"].shape))).argmax(1))
        infos = envs.step(rounds[-1])[4]
    while True:
        started = perf_counter()
        envs.reset(seed=FIRST)
        for actions in rounds:
            envs.step(actions)
        yield size * len(rounds) / (perf_counter() - started)


@click.command(help=__doc__)
@click.option("--steps", default=50_000, show_default=True, help="In each run; ten times as many if vectorised.")
@click.option("--runs", default=5, show_default=True, help="They take turns, and the median counts.")
def main(steps: int, runs: int) -> None:
    timers = {"a plain wrapper around `Game`": single(Plain, steps)}
    if find_spec("pyspiel"):
        timers["OpenSpiel's `solitaire`"] = single(Spiel, steps // 5)
    timers["`gymnasium.make`"] = single(partial(gymnasium.make, ENVIRONMENT), steps)
    timers |= {f"`make_vec`, {size:,} games": vectorised(size, 10 * steps) for size in (16, 64, 256, 1024)}
    rates = [[next(timer) for timer in timers.values()] for _ in range(runs)]
    print_header("environment", "steps a second", "times the wrapper")
    for place, name in enumerate(timers):
        ratio = median(run[place] / run[0] for run in rates)
        print_row(name, f"{median(run[place] for run in rates):,.0f}", f"{ratio:.1f}")


if __name__ == "__main__":
    main()
