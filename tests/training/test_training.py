"""Training: that it learns, that its arithmetic is that of play, and that a seed settles the weights."""

import numpy as np
import pytest
from click.testing import CliRunner

from solitaire_cli.train import main
from solitaire_solver import InputError, Rules, numbered_deal
from solitaire_solver.games.klondike.engine.compiled import RATING_ONE, Lookahead, Problem, play_examples
from solitaire_solver.games.klondike.players.network import Network, path_of
from solitaire_solver.training import model, rounds
from solitaire_solver.training.examples import BREADTH, CONFIGS, TrainingConfig, examples_of
from tests.support.helpers import piles_and_rules

SHORT = TrainingConfig(300, {Rules(1): 1})


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "ROUND", 100)
    monkeypatch.setattr(rounds, "WARMING_ROUNDS", 1)


def test_it_learns(tmp_path):
    taken = rounds.TrainingRun(SHORT._replace(games=1500), 0, tmp_path / "saved.npz")
    before = examples_of(taken.model.network(), SHORT, 600, np.random.default_rng(1)).wins
    while taken.done < taken.rounds:
        taken.train_round()
    assert examples_of(taken.model.network(), SHORT, 600, np.random.default_rng(1)).wins > before + 30


def test_a_seed_settles_the_weights_however_often_it_is_resumed(tmp_path):
    def trained(name, seed, is_resumed):
        taken = rounds.TrainingRun(SHORT, seed, tmp_path / name)
        while taken.done < taken.rounds:
            taken.train_round()
            taken = rounds.TrainingRun(SHORT, seed, tmp_path / name) if is_resumed else taken
        return taken.model.network()

    assert trained("a", 0, False) == trained("b", 0, True) != trained("c", 1, False)
    with pytest.raises(InputError, match="is of another training"):
        rounds.TrainingRun(SHORT, 1, tmp_path / "a")


def test_whole_numbers_rate_as_floats_do():
    learner = model.Model(np.random.default_rng(0))
    for seed in range(20):
        player = Lookahead(Problem(*piles_and_rules(numbered_deal(seed))), learner.network(), BREADTH)
        ratings = list(player.best_plans(*BREADTH).values())
        features = play_examples(player, seed)[0]
        if ratings:
            assert learner.forward(learner.network(), features)[2][0] == pytest.approx(
                ratings[0] / RATING_ONE, abs=1e-3
            )


def test_the_slopes_are_those_of_the_loss(monkeypatch):
    monkeypatch.setattr(model, "CONTRAST", 0)
    learner = model.Model(np.random.default_rng(0))
    features, chances, _ = examples_of(learner.network(), CONFIGS["draw-3"], 30, np.random.default_rng(0))
    gradient = model.layers_of(learner.gradient(features.tobytes(), chances))

    def loss():
        guesses = learner.forward(learner.network(), features.tobytes())[2].astype(float).reshape(-1, 2)
        return -np.sum(chances * np.log(guesses) + (1 - chances) * np.log(1 - guesses))

    for layer, slope in zip(learner.layers, gradient, strict=True):
        steepest, step = np.unravel_index(np.abs(slope).argmax(), slope.shape), 4 / model.ROW_ONE
        layer[steepest] += step
        higher = loss()
        layer[steepest] -= 2 * step
        assert (higher - loss()) / (2 * step) == pytest.approx(slope[steepest], rel=0.1)
        layer[steepest] += step


@pytest.mark.parametrize("name", CONFIGS)
def test_every_feature_has_a_row(name):
    weights = Network.unpacked(path_of(name).read_bytes()).weights
    features = examples_of(weights, CONFIGS[name], 300, np.random.default_rng(0)).features
    assert 2000 < features.view(np.uint16).max() < model.ROWS


def test_the_command(tmp_path):
    result = CliRunner().invoke(main, ["draw-1", "--games", "100", "--folder", str(tmp_path)])
    made = tmp_path / "draw-1.network"
    assert (result.exit_code, result.stdout.strip()) == (0, str(made))
    assert made.stat().st_size == path_of("draw-1").stat().st_size
    assert any(Network.unpacked(made.read_bytes()).calibration[0])
