"""The environment's name, the manual's examples, and the action for a move."""

import re

from tests.support.helpers import DATA

NAME = "solitaire_solver.gym:Klondike-v0"
PAGE = (DATA.parent / "docs" / "agents.md").read_text("utf-8")
FILES = dict(re.findall(r"`(\w+\.py)`:\n\n```python\n(.*?)```", PAGE, re.DOTALL))


def action_for(env, move):
    return next(action for action, other in env.unwrapped.moves().items() if other == move)
