"""The examples of the manual's page, run as it tells its reader to."""

import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.gym.common import FILES, PAGE
from tests.support.helpers import COMMAND

PLAYING, TRAINING = (block.splitlines() for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL))
# The example stops training when its own seeds go well, so its win rate on those is too high.
HELD_OUT = range(3 * 10**9, 3 * 10**9 + 4000)
MEASURE = """
import sys
import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO

agent, (first, games) = MaskablePPO.load("agent.zip"), map(int, sys.argv[1:])
agent.set_random_seed(0)
envs = gymnasium.make_vec("solitaire_solver.gym:Klondike-v0", games)
observations, infos = envs.reset(seed=first)
playing, actions, wins = np.ones(games, bool), np.zeros(games, int), 0
while playing.any():
    actions[playing] = agent.predict(observations[playing], action_masks=infos["action_mask"][playing])[0]
    observations, _, terminated, truncated, infos = envs.step(actions)
    wins += (infos["won"] & playing).sum()
    playing &= ~(terminated | truncated)
print(wins / games)
"""


@pytest.fixture
def run(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code)

    def run(line):
        program, *arguments = line.split()
        command = [*([sys.executable] if program == "python" else COMMAND), *arguments]
        settings = os.environ | {"OMP_NUM_THREADS": "1"}  # as other tests run beside it
        done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, encoding="utf-8", timeout=600)
        assert done.returncode in (0, 1), done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout

    return run


def test_the_player_is_measured_summed_up_and_reviewed(run):
    measured, summed_up, reviewed = map(run, PLAYING)
    assert ("against tips" in measured, "lost" in measured, "played by mine:choose" in summed_up) == (True, False, True)
    assert reviewed.startswith("pysolfc 24")


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("sb3_contrib"), reason="needs sb3-contrib")
def test_the_agent_learns_to_beat_random(run, tmp_path):
    assert "It wins" in run(TRAINING[0])
    (tmp_path / "measure.py").write_text(MEASURE)
    rate = float(run(f"python measure.py {HELD_OUT.start} {len(HELD_OUT)}"))
    seeds = f"{HELD_OUT[0]}..{HELD_OUT[-1]}"
    random = json.loads(run(f"solitaire-solve strategy {seeds} --player random --json --jobs 1"))
    assert rate > random["interval"][1]
    agent = json.loads(run(f"{TRAINING[1]} --json --jobs 1").splitlines()[1])
    assert (agent["faults"] == agent["faults_by_kind"]["circles"], agent["mean_score"] > 4) == (True, True)
