import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete, MultiDiscrete, flatten, unflatten
from gymnasium.vector.utils import batch_space

from tests.gym.common import NAME

FORMATS = {
    "rllib": {"observations": np.float32, "action_mask": np.float32},
    "tianshou": {"obs": np.int8, "mask": np.bool_},
}
each_form = pytest.mark.parametrize(
    "make",
    [lambda **options: gymnasium.make(NAME, **options), lambda **options: gymnasium.make_vec(NAME, 3, **options)],
    ids=["single", "vectorised"],
)


@each_form
@pytest.mark.parametrize("trainer", FORMATS)
def test_a_dict_holds_the_plain_observation_and_its_mask(make, trainer):
    env, plain = make(dict_observation=trainer), make()
    step, plain_step = env.reset(seed=24), plain.reset(seed=24)
    for _ in range(30):
        observation, mask = map(step[0].get, FORMATS[trainer])
        assert {key: part.dtype for key, part in step[0].items()} == FORMATS[trainer]
        assert step[0] in env.observation_space
        assert (observation.tolist(), mask.tolist()) == (plain_step[0].tolist(), plain_step[-1]["action_mask"].tolist())
        action = env.action_space.sample(mask=mask)
        step, plain_step = env.step(action), plain.step(action)
        assert not np.any(step[-1]["illegal"])


@each_form
def test_every_mask_is_sampled_as_gymnasium_samples_its_own(make):
    info = (env := make()).reset(seed=24)[1]
    numbers, flags = info["action_mask"], env.unwrapped.action_masks()
    assert (numbers.dtype, flags.dtype) == (np.int8, np.bool_)

    def samples(space, **options):
        space.seed(1)
        return np.array([space.sample(**options) for _ in range(40)]).tolist()

    plain, pack = (Discrete(226), np.asarray) if numbers.ndim == 1 else (MultiDiscrete([226] * 3), tuple)
    for mask in (numbers, flags, flags.tolist(), pack(numbers)):
        assert samples(env.action_space, mask=mask) == samples(plain, mask=pack(numbers))
    for options in ({}, {"probability": pack(numbers / numbers.sum(-1, keepdims=True))}):
        assert samples(env.action_space, **options) == samples(plain, **options)


@each_form
def test_there_is_no_mask_before_a_game(make):
    with pytest.raises(ResetNeeded):
        make().unwrapped.action_masks()


def test_the_action_space_is_exactly_gymnasiums():
    space = gymnasium.make(NAME).action_space
    assert (type(space), space, unflatten(space, flatten(space, 7))) == (Discrete, Discrete(226), 7)
    assert batch_space(space, 3) == gymnasium.make_vec(NAME, 3).action_space


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda space: pickle.loads(pickle.dumps(space))])
def test_a_copy_of_the_action_space_samples_by_itself(clone):
    space, mask = gymnasium.make(NAME).action_space, np.ones(226, bool)
    space.seed(1)
    twin = clone(space)
    assert [twin.sample(mask) for _ in range(9)] == [space.sample(mask) for _ in range(9)]


def test_the_name_that_saved_agents_refer_to_stays():
    sample = gymnasium.make(NAME).action_space.sample.func
    assert (sample.__module__, sample.__name__) == ("solitaire_solver.gym.spaces", "_sample")


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("trainer", [None, *FORMATS])
def test_gymnasiums_own_vectors_take_a_tuple_of_masks(mode, trainer):
    envs = gymnasium.make_vec(NAME, 2, mode, dict_observation=trainer)
    try:
        infos = envs.reset(seed=24)[1]
        for _ in range(20):
            observations, *_, infos = envs.step(envs.action_space.sample(mask=tuple(infos["action_mask"])))
            assert observations in envs.observation_space
            assert not infos["illegal"].any()
    finally:
        envs.close()
