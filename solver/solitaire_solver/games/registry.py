"""The games, each behind one interface. Shared code asks a game, and never tests which it is."""

from typing import Any, TypeAlias

from ..support.errors import InputError
from .interface import Solitaire
from .klondike.rules import Rules
from .klondike.solitaire import Klondike
from .moojub.rules import MoojubRules
from .moojub.solitaire import Moojub
from .settings import declared_in

AnyRules: TypeAlias = Rules | MoojubRules
AnySolitaire: TypeAlias = Solitaire[Any, Any]

DEFAULT_GAME = Klondike.name
GAMES: dict[str, type[AnySolitaire]] = {Klondike.name: Klondike, Moojub.name: Moojub}
SETTINGS = {setting.name: setting for game in GAMES.values() for setting in declared_in(game.rules_type)}
OWNERS = {setting.name: name for name, game in GAMES.items() for setting in declared_in(game.rules_type)}


def game_of(rules: AnyRules) -> type[AnySolitaire]:
    for game in GAMES.values():
        if isinstance(rules, game.rules_type):
            return game
    known = " or ".join(game.rules_type.__name__ for game in GAMES.values())
    raise InputError(f"rules must be {known}, not {rules!r}")


def require_feature(rules: AnyRules, feature: str, asker: str) -> None:
    if feature not in game_of(rules).features:
        having = [name.capitalize() for name, game in GAMES.items() if feature in game.features]
        raise InputError(f"{asker} is for {' and '.join(having)} only")
