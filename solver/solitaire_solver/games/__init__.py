"""The games, each behind one interface. Shared code asks a game, and never tests which it is."""

from typing import Any, TypeAlias

from ..errors import InputError
from ..klondike.rules import Rules
from ..moojub.rules import MoojubRules
from ..settings import declared_in
from .klondike import Klondike
from .moojub import Moojub
from .solitaire import Solitaire

AnyRules: TypeAlias = Rules | MoojubRules
AnySolitaire: TypeAlias = Solitaire[Any, Any]

DEFAULT_GAME = Klondike.name
GAMES: dict[str, type[AnySolitaire]] = {Klondike.name: Klondike, Moojub.name: Moojub}
SETTINGS = {setting.name: setting for game in GAMES.values() for setting in declared_in(game.rules_type)}
OWNERS = {setting.name: name for name, game in GAMES.items() for setting in declared_in(game.rules_type)}
_BY_RULES = {game.rules_type: game for game in GAMES.values()}


def game_of(rules: AnyRules) -> type[AnySolitaire]:
    for rules_type, game in _BY_RULES.items():
        if isinstance(rules, rules_type):
            return game
    raise InputError(f"rules must be {' or '.join(known.__name__ for known in _BY_RULES)}, not {rules!r}")


def require_feature(rules: AnyRules, feature: str, asker: str) -> None:
    if feature not in game_of(rules).features:
        having = [name.capitalize() for name, game in GAMES.items() if feature in game.features]
        raise InputError(f"{asker} is for {' and '.join(having)} only")
