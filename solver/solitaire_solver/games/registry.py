"""The games by name, and the settings that belong to each."""

from typing import Any, TypeAlias

from ..support.errors import InputError
from .interface import Solitaire
from .klondike.rules import Rules
from .klondike.solitaire import Klondike
from .moojub.rules import MoojubRules
from .moojub.solitaire import Moojub

AnyRules: TypeAlias = Rules | MoojubRules
AnySolitaire: TypeAlias = Solitaire[Any, Any]

DEFAULT_GAME = Klondike.name
GAMES: dict[str, type[AnySolitaire]] = {Klondike.name: Klondike, Moojub.name: Moojub}
# Every setting that an option, a line of a file or a column may name, before its game is known.
SETTINGS = {name: setting for game in GAMES.values() for name, setting in game.settings().items()}


def game_of(rules: AnyRules) -> type[AnySolitaire]:
    for game in GAMES.values():
        if isinstance(rules, game.rules_type):
            return game
    known = " or ".join(game.rules_type.__name__ for game in GAMES.values())
    raise InputError(f"rules must be {known}, not {rules!r}")


def games_with(setting: str) -> list[str]:
    """The names of the games that have this setting."""
    return [name for name, game in GAMES.items() if setting in game.settings()]


def is_foreign(setting: str, game: str | None) -> bool:
    """Whether the setting is only of games other than this one. While no game is named, none is."""
    return game is not None and setting in SETTINGS and game not in games_with(setting)


def require_backend(rules: AnyRules, backend: str, purpose: str) -> None:
    if backend not in game_of(rules).backends:
        having = [name.capitalize() for name, game in GAMES.items() if backend in game.backends]
        raise InputError(f"{purpose} is for {' and '.join(having)} only")
