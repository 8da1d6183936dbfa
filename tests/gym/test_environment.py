import copy
import pickle
import warnings
from dataclasses import replace
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from solitaire_solver import Deal, Game, InputError, MoojubRules, Rules, numbered_deal, solve, verify
from solitaire_solver.games.cards import PACK
from solitaire_solver.games.klondike.hidden.view import View, mapped
from solitaire_solver.gym import ACTIONS, OBSERVATION, as_player
from tests.gym.common import NAME, action_for

RULE_SETS = [
    *(Rules(), Rules(1), Rules(2, 2, False), Rules(24), Rules(3, spaces="any"), Rules(1, 1, spaces="any")),
    *(Rules(3, scoring="vegas"), Rules(1, scoring="vegas"), Rules(3, scoring="standard"), Rules(1, scoring="standard")),
]
each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=str)


def made(rules=Rules(), **options):  # noqa: B008
    return gymnasium.make(NAME, rules=rules, **options)


def eager(mask, random):
    """Any legal action, but mostly one that gets on with the game."""
    legal = mask.nonzero()[0]
    return random.choices(legal, [1 if action >= ACTIONS["part_of_run"].start else 12 for action in legal])[0]


@each_rule_set
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"winnable_only": True, "reward": "win", "render_mode": "ansi", "dict_observation": "rllib"},
        {"render_mode": "rgb_array", "dict_observation": "tianshou"},
    ],
)
def test_gymnasiums_own_check_passes(rules, options):
    with warnings.catch_warnings(action="error"):
        check_env(made(rules if rules.draw < 24 else Rules(5), **options).unwrapped)


def encoded(view):
    """As the manual has it."""
    face_up = [column[hidden:] for column, hidden in zip(view.columns, view.hidden, strict=True)]
    unseen, heights = View(view.piles, view.rules).unseen(), view.piles.foundations

    def places(pile):
        return [pile.index(card) + 1 if card in pile else 0 for card in PACK]

    return {
        "columns": [card in column for column in face_up for card in PACK],
        "stock": places(view.stock),
        "waste": places(view.waste[::-1]),
        "unseen": [card in unseen for card in PACK],
        "face_down": list(view.hidden),
        "face_up": list(map(len, face_up)),
        "foundations": list(heights),
        "sizes": [len(view.stock), len(view.waste)],
        "pass": [min(view.current_pass, view.rules.passes or 4)],
    }


def actions_of(game):
    """As the manual has them."""
    position, actions = game.position, {}
    for move in game.legal_moves():
        card, source, target = move.split() if " " in move else ("", "", "")
        to = int(target[1]) - 1 if target[1:] else None
        if not card:
            kind, place = "turn", 0
        elif source == "w":
            kind, place = ("waste_up", 0) if to is None else ("waste_down", to)
        elif source == "f":
            kind, place = "worry_back", 7 * "CDHS".index(card[1]) + to
        else:
            column = position.columns[at := int(source[1]) - 1]
            if to is None:
                kind, place = "column_up", at
            elif column.index(card) == position.hidden[at]:
                kind, place = "whole_run", 7 * at + to
                if card == column[0] and not position.columns[to]:
                    continue
            elif position.columns[to]:
                kind, place = "part_of_run", 7 * at + to
            elif to == position.columns.index(()):
                kind, place = "part_to_space", 12 * at + len(column) - column.index(card) - 1
            else:
                continue
        actions[ACTIONS[kind].start + place] = move
    return actions


@each_rule_set
def test_it_plays_as_a_game_does(rules):
    env, random, kinds = made(rules, max_episode_steps=250), Random(1), set()
    for seed in range(10):
        game, (observation, info), is_over = Game(numbered_deal(seed, rules=rules)), env.reset(seed=seed), False
        while not is_over:
            assert env.unwrapped.moves() == actions_of(game)
            assert (
                [*info["action_mask"].nonzero()[0]]
                == [*env.unwrapped.action_masks().nonzero()[0]]
                == sorted(actions_of(game))
            )
            before, action = game.points if rules.scoring else game.score, eager(info["action_mask"], random)
            kinds |= {kind for kind, where in ACTIONS.items() if where.start <= action < where.stop}
            game.play(actions_of(game)[action])
            observation, reward, terminated, truncated, info = env.step(action)
            assert {name: observation[where].tolist() for name, where in OBSERVATION.items()} == encoded(game.view)
            assert observation in env.observation_space
            assert reward == (game.points if rules.scoring else game.score) - before
            assert (info["score"], info["points"], info["won"]) == (game.score, game.points or 0, game.won)
            is_over = terminated or truncated
        assert (env.unwrapped.transcript, env.unwrapped.view) == (
            (numbered_deal(seed, rules=rules), game.moves),
            game.view,
        )
    assert len(kinds) >= 5 + rules.worry_back + rules.any_space


@each_rule_set
def test_games_that_differ_only_in_unseen_cards_look_the_same(rules):
    one, other, random, differing = made(rules, max_episode_steps=200), made(rules, max_episode_steps=200), Random(2), 0
    for seed in range(100, 125):
        steps, actions = [one.reset(seed=seed)], []
        for _ in range(random.randrange(200)):
            actions.append(eager(steps[-1][-1]["action_mask"], random))
            steps.append(one.step(actions[-1]))
        unseen, deal = View(one.unwrapped.view.piles, one.unwrapped.view.rules).unseen(), one.unwrapped.transcript.deal
        swap = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
        shuffled = mapped(deal.piles, lambda card: swap.get(card, card))  # noqa: B023
        differing += shuffled != deal.piles
        again = [other.reset(options={"deal": Deal(shuffled, rules)}), *map(other.step, actions)]
        assert data_equivalence(tuple(steps), tuple(again), exact=True)
    assert differing > 15


@pytest.mark.parametrize("rules", [Rules(), Rules(1, 3), Rules(3, scoring="vegas")], ids=str)
def test_a_win_is_never_cut_short_and_is_rewarded(rules):
    env, dealt = made(rules, winnable_only=True, reward="win"), set()
    for seed in range(40):
        env.reset(seed=seed)
        deal = env.unwrapped.transcript.deal
        assert (deal.seed == seed) == solve(numbered_deal(seed, rules=rules)).verdict.is_win
        dealt.add(deal.seed)
        steps = [env.step(action_for(env, move)) for move in solve(deal).moves]
        assert [(reward, ended) for _, reward, ended, *_ in steps] == [(0, False)] * (len(steps) - 1) + [(1, True)]
        assert steps[-1][-1]["won"]
        assert verify(*env.unwrapped.transcript).won
        dealt.add(env.reset() and env.unwrapped.transcript.deal.seed)
    assert len(dealt) == 80


def test_an_action_that_the_mask_forbids_changes_nothing():
    first, info = (env := made()).reset(seed=24)
    observation, *outcome, after = env.step(int(info["action_mask"].argmin()))
    assert (observation.tolist(), outcome, after["illegal"]) == (first.tolist(), [0, False, False], True)
    assert not env.step(0)[-1]["illegal"]


def test_an_agent_that_only_draws_is_truncated():
    (env := made()).reset(seed=24)
    assert [env.step(0)[2:4] for _ in range(1000)] == [(False, False)] * 999 + [(False, True)]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env, random = made(Rules(scoring="standard")), Random(3)
    info = env.reset(seed=24)[1]
    for _ in range(60):
        twin, action = clone(env), eager(info["action_mask"], random)
        step = env.step(action)
        assert data_equivalence(twin.step(action), step, exact=True)
        info = step[-1]
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_games_with_no_seed_differ_between_environments():
    def numbers(seed):
        (env := made()).reset(seed=seed)
        return {env.reset() and env.unwrapped.transcript.deal.seed for _ in range(50)}

    assert numbers(1) == numbers(1)
    assert len(numbers(1) | numbers(2) | numbers(None) | numbers(None)) == 200


@pytest.mark.parametrize(
    "options",
    [
        {"max_episode_steps": 90, "dict_observation": "rllib", "render_mode": "rgb_array"},
        {"rules": Rules(1, scoring="vegas"), "dict_observation": "tianshou"},
        {"winnable_only": True, "render_mode": "ansi"},
    ],
)
def test_the_vectorised_form_plays_as_single_ones_do(options):
    compiled, plain = (gymnasium.make_vec(NAME, 6, mode, **options) for mode in (None, "sync"))
    assert (type(compiled).__name__, compiled.observation_space) == ("KlondikeVectorEnv", plain.observation_space)
    assert compiled.action_space == plain.action_space
    random, ended = Random(4), 0
    for seed in (24, None, [7, None, 3, 2, 1, 0]):
        step = compiled.reset(seed=seed)
        assert data_equivalence(step, plain.reset(seed=seed), exact=True)
        for _ in range(400):
            actions = np.array([eager(mask, random) for mask in step[-1]["action_mask"]])
            step = compiled.step(actions)
            assert data_equivalence(step, plain.step(actions), exact=True)
            assert data_equivalence(compiled.action_masks(), np.stack(plain.call("action_masks")), exact=True)
            ended += sum(step[2] | step[3])
        assert compiled.transcript(5) == plain.envs[5].unwrapped.transcript
        assert data_equivalence(compiled.render(), plain.render() if compiled.render_mode else None, exact=True)
    assert ended > 12


def test_a_step_that_is_refused_changes_nothing():
    one, other = (gymnasium.make_vec(NAME, np.int64(2), rules=Rules(24, 1)) for _ in range(2))
    for envs in (one, other):
        envs.reset(seed=np.uint8(255))
    actions, ended = [0, 0], 0
    for _ in range(100):
        step = one.step(actions)
        assert data_equivalence(step, other.step(actions), exact=True)
        actions = step[-1]["action_mask"].argmax(1)
        if step[2].tolist() == [True, False]:
            ended += 1
            with pytest.raises(InputError):
                one.step([0, 999])
    assert ended


@pytest.mark.parametrize("whole", [np.uint8, np.int32, np.uint64, np.array])
def test_numpys_integers_serve_as_pythons_do(whole):
    def play(whole):
        env, envs = made(), gymnasium.make_vec(NAME, whole(2), max_episode_steps=whole(1))
        return (
            *(env.reset(seed=whole(255)), env.step(whole(0)), env.reset()),
            *(envs.reset(seed=whole(255)), envs.step([whole(0)] * 2), envs.transcript(whole(1)).deal.name),
            *(envs.reset(seed=[whole(3), None]), envs.reset(seed=np.array([whole(3), whole(9)]))),
        )

    assert data_equivalence(play(whole), play(int), exact=True)


def test_gymnasiums_wrappers_take_the_vectorised_form():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(NAME, 3, max_episode_steps=2))
    envs.reset(seed=24)
    envs.step([ACTIONS["column_up"].start + 2, 0, 0])  # the ace of clubs
    assert envs.step([0, 0, 0])[-1]["episode"]["r"].tolist() == [1, 0, 0]


@each_rule_set
def test_an_agent_as_a_player_sees_what_it_saw_in_training(rules):
    env, random = made(rules, max_episode_steps=300), Random(5)
    for seed in range(5):
        game, (observation, info), is_over = Game(numbered_deal(seed, rules=rules)), env.reset(seed=seed), False

        def policy(seen, mask):
            assert (seen.tolist(), mask.tolist()) == (observation.tolist(), info["action_mask"].tolist())  # noqa: B023
            return eager(mask, random)

        while not is_over:
            game.play(move := as_player(policy)(game.view, game.legal_moves()))
            observation, _, terminated, truncated, info = env.step(action_for(env, move))
            is_over = terminated or truncated
        assert truncated or as_player(policy)(game.view, game.legal_moves()) is None


def started():
    (env := made()).reset(seed=1)
    return env


def started_many():
    (envs := gymnasium.make_vec(NAME, 2)).reset(seed=1)
    return envs


LATE = Deal(replace(numbered_deal(1).piles, current_pass=2), Rules())


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: made(MoojubRules()), "Klondike only"),
        (lambda: made({"draw": 1}), "rules must be"),
        (lambda: made(reward="points"), "needs rules with a scoring"),
        (lambda: made(reward="money"), "there is no reward"),
        (lambda: made(dict_observation=True), "choose from rllib, tianshou"),
        (lambda: gymnasium.make_vec(NAME, 2, render_mode="svg"), "choose from ansi, rgb_array"),
        (lambda: made().reset(seed=1.5), "a seed must be a whole number"),
        (lambda: started_many().reset(seed=1.5), "a seed must be a whole number"),
        (lambda: made().action_space.sample(mask=np.full(226, 1 / 226)), "zeros and ones"),
        (lambda: started_many().action_space.sample(mask=np.ones(226)), r"shape \(2, 226\)"),
        (lambda: made().reset(seed=10**20), "seeds run from"),
        (lambda: made().reset(options={"seed": 1}), "no option 'seed'"),
        (lambda: made().reset(options={"deal": 24}), "is a Deal"),
        (lambda: made().reset(options={"deal": numbered_deal(1).as_seen()}), "needs every card"),
        (lambda: made().reset(options={"deal": numbered_deal(1, rules=MoojubRules())}), "Klondike only"),
        (lambda: made(Rules(passes=1)).reset(options={"deal": LATE}), "cannot be pass 2"),
        (lambda: started().step(226), "from 0 to 225"),
        (lambda: started().step(-(10**30)), "from 0 to 225"),
        (lambda: started_many().step([0]), "shape"),
        (lambda: started_many().step([0, None]), "whole numbers"),
        (lambda: gymnasium.make_vec(NAME, 2, max_episode_steps=0), "max_episode_steps"),
        (lambda: started_many().step([0, 0.5]), "whole number"),
        (lambda: started_many().reset(seed=[1]), "2 games, and 1 seeds"),
        (lambda: gymnasium.make_vec(NAME, 0), "num_envs"),
        (lambda: as_player(lambda *_: 1)(numbered_deal(1).as_seen(), []), "does not allow"),
    ],
)
def test_what_is_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
