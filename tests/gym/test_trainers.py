"""A few steps of training with each library, in which no action may be illegal."""

import warnings
from importlib.util import find_spec

import gymnasium
import numpy as np
import pytest

from tests.gym.common import FILES, NAME

pytestmark = pytest.mark.slow


def needs(module):
    return pytest.mark.skipif(not find_spec(module), reason=f"needs {module}")


def example(name):
    """Runs a file of the manual, and gives its variables."""
    exec(FILES[name], variables := {})
    return variables


@needs("sb3_contrib")
@pytest.mark.parametrize("options", [{}, {"dict_observation": "rllib"}, {"dict_observation": "tianshou"}])
def test_stable_baselines_own_check_passes(options):
    from stable_baselines3.common.env_checker import check_env

    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, render_mode="rgb_array", **options), skip_render_check=False)


@needs("sb3_contrib")
def test_maskable_ppo_trains_from_the_id():
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env

    def record(variables, _):
        illegal.extend(info["illegal"] for info in variables["infos"])
        return True

    envs, illegal = make_vec_env(NAME, 4, env_kwargs={"max_episode_steps": 100}), []
    MaskablePPO("MlpPolicy", envs, n_steps=128, n_epochs=1, seed=1).learn(1024, record)
    assert illegal == [False] * 1024
    assert envs.render().shape == (2 * 704, 2 * 656, 3)


@needs("sb3_contrib")
def test_sb3_contrib_finds_the_same_masks_in_both_vectorised_forms():
    from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
    from stable_baselines3.common.env_util import make_vec_env

    ours, theirs = gymnasium.make_vec(NAME, 4), make_vec_env(NAME, 4, seed=24)
    assert np.array_equal(ours.reset(seed=24)[0], theirs.reset())
    assert is_masking_supported(ours)
    np.testing.assert_array_equal(get_action_masks(ours), get_action_masks(theirs), strict=True)


@needs("tianshou")
def test_tianshous_dqn_trains():
    steps = example("train_dqn.py")["collector"].buffer.sample(0)[0]
    assert steps.info.illegal.tolist() == [False] * 4000
    assert steps.rew.any()


@pytest.fixture
def without_starting_ray(monkeypatch):
    """Ray looks for other machines as it starts, and RLlib's runner and learner work without it."""
    monkeypatch.setenv("RAY_ENABLE_AUTO_CONNECT", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")


@needs("ray")
@pytest.mark.usefixtures("without_starting_ray")
@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_rllibs_ppo_trains(mode):
    from ray.rllib.env.single_agent_env_runner import SingleAgentEnvRunner

    config = example("ppo_config.py")["config"].env_runners(gym_env_vectorize_mode=mode)
    config.environment(env_config={"max_episode_steps": 50}).validate()
    runner, illegal, losses = SingleAgentEnvRunner(config=config), [], []
    learner = config.build_learner(spaces=runner.get_spaces())
    for _ in range(3):
        runner.set_state({"rl_module": learner.module["default_policy"].get_state(inference_only=True)})
        episodes = runner.sample(num_timesteps=512)
        illegal += [info["illegal"] for episode in episodes for info in episode.get_infos()]
        results = learner.update(episodes=episodes, timesteps={"num_env_steps_sampled_lifetime": len(illegal)})
        losses.append(float(results["default_policy"]["total_loss"].peek()))
    assert (len(illegal) >= 3 * 512, any(illegal), np.isfinite(losses).all()) == (True, False, True)
