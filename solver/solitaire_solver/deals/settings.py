"""Settings by name, from a file or from options, and the rules that they make."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..klondike.rules import Rules
from ..moojub.rules import PLAYS, MoojubRules
from .text import quoted

Settings = Mapping[str, Any]

GAMES: dict[str, type[Rules] | type[MoojubRules]] = {"klondike": Rules, "moojub": MoojubRules}
_NUMBERS = {"one": 1, "two": 2, "three": 3}
_YES = dict.fromkeys(["yes", "on", "true"], True) | dict.fromkeys(["no", "off", "false"], False)
# The words that each setting takes, and whether it also takes a number.
_VALUES: dict[str, tuple[dict[str, Any], bool]] = {
    "game": ({game: game for game in GAMES}, False),
    "draw": (_NUMBERS, True),
    "passes": (_NUMBERS | dict.fromkeys(["unlimited", "infinite", "none"]), True),
    "pass": (_NUMBERS, True),
    "worry_back": (_YES, False),
    "play": ({play: play for play in PLAYS}, False),
    "decks": (_NUMBERS, True),
    "format": ({}, True),
}
_NAMES = {name.replace("_", gap): name for name in _VALUES for gap in ("-", " ", "")}
SETTING_LABELS = tuple(_NAMES)
KNOWN_SETTINGS = "game, draw, passes, pass, worry-back, play and decks"


def setting_named(label: str | None) -> str | None:
    return _NAMES.get(label or "")


def setting_value(name: str, word: str) -> Any:
    words, numeric = _VALUES[name]
    if word.lower() in words:
        return words[word.lower()]
    if numeric and word.isascii() and word.isdigit() and len(word) < 10:
        return int(word)
    choices = ["a whole number"] * numeric + ["unlimited"] * (name == "passes") if numeric else list(words)[:6]
    raise InputError(f"{name.replace('_', '-')} must be {' or '.join(choices)}, not {quoted(word)}")


def takes(name: str, word: str) -> bool:
    try:
        setting_value(name, word)
    except InputError:
        return False
    return True


def with_defaults(own: Settings, defaults: Settings) -> Settings:
    """A deal that names its game takes none of the other game's settings."""
    others = [rules for game, rules in GAMES.items() if game != own.get("game", game)]
    foreign = {name for rules in others for name in rules.__match_args__}
    return {**{name: value for name, value in defaults.items() if name not in foreign}, **own}


def rules_from(own: Settings, overrides: Settings) -> Rules | MoojubRules:
    """A file's own settings, overridden by options. The other game's are an error, unless --game changed it."""
    game = {**own, **overrides}.get("game", "klondike")
    settings = {**own, **overrides} if own.get("game", game) == game else dict(overrides)
    for other, rules in GAMES.items():
        if other != game and (foreign := settings.keys() & rules.__match_args__):
            raise InputError(f"{min(foreign).replace('_', '-')} is a setting of {other}, and the game is {game}")
    return GAMES[game](**{name: settings[name] for name in GAMES[game].__match_args__ if name in settings})


def settings_of(rules: Rules | MoojubRules | None) -> dict[str, Any]:
    if rules is None:
        return {}
    game = "klondike" if isinstance(rules, Rules) else "moojub"
    return {"game": game} | {name: getattr(rules, name) for name in rules.__match_args__}
