"""Reads settings as they are spelled in a file or an option."""

import re
from typing import Any

from ...games.registry import DEFAULT_GAME, GAMES, SETTINGS
from ...games.rules import Settings
from ...games.settings import Setting
from ...support.errors import InputError, quoted
from .labels import bare, nearest

_NUMBERS = {"one": 1, "two": 2, "three": 3}
_ANY_NUMBER = range(10**9)
# A file also says some things that are not rules.
_IN_FILES = {
    "game": Setting("game", DEFAULT_GAME, words={game: game for game in GAMES}),
    **SETTINGS,
    "pass": Setting("pass", 1, numbers=_ANY_NUMBER),
    "format": Setting("format", 1, numbers=_ANY_NUMBER),
}
_NAMES = {name.replace("_", gap): name for name in _IN_FILES for gap in ("-", " ", "")}
_NAMES |= dict.fromkeys(["drawcount", "draw count"], "draw")
SETTING_LABELS = tuple(_NAMES)
KNOWN_SETTINGS = f"game, {', '.join(setting.label for setting in SETTINGS.values())} and pass"


def setting_named(label: str | None) -> str | None:
    return _NAMES.get(label or "")


def setting_value(name: str, word: str) -> Any:
    """The value that a word gives a setting. The rules check later that a number is in range."""
    setting = _IN_FILES[name]
    words = {**_NUMBERS, **setting.words} if setting.numbers and name != "format" else setting.words
    if word.lower() in words:
        return words[word.lower()]
    if name == "spaces" and (plain := re.sub(r"only | only| cards?", "", word.lower())) in ("king", *words):
        return words.get(plain, "kings")
    if setting.numbers and word.isascii() and word.isdigit() and len(word) < 10:
        return int(word)
    spellings = dict.fromkeys(map(setting.spelled, setting.words.values()))
    choices = ["a whole number", *spellings] if setting.numbers else spellings
    raise InputError(f"{setting.label} must be {' or '.join(choices)}, not {quoted(word)}")


def takes(name: str, word: str) -> bool:
    try:
        setting_value(name, word)
    except InputError:
        return False
    return True


def is_in_other_words(name: str | None, value: object) -> bool:
    """Whether this is a scoring as another program names it, which is read as prose and not as a setting."""
    return name == "scoring" and value not in tuple(SETTINGS[name].words.values())


def is_a_note(name: str | None, word: str) -> bool:
    """Whether the line is only a note, like `scoring: timed`. A misspelling of one of our scorings is not."""
    return is_in_other_words(name, word) and not nearest(word.lower(), tuple(_IN_FILES[name or ""].words))


# These recognise a line that looks like a setting, but is none of ours.
_ONLY_A_RULE = r"build(s|ing)?|spaces?|gaps?|empty|fill|redeals?|(re)?cycles?|jokers?|(free)?cells?|wild|wrap|removable"
_OFTEN_A_RULE = (
    r"(draw|turn|flip|deck|suit|rule|variant|king|group|sequence|colou?r|foundation)s?|pass(es)?|worry(back)?"
    r"|reserve|vegas|thoughtful|partial|scoring"
)
_RULES_VALUE = (
    r"\d|yes|true|one|two|three|none|unlimited|vegas|(down |up )?(any|same|by|in|regardless)\b.*|.*\ballowed|whole.*"
)
_OUR_OWN_VALUE = r"(down )?(in |by )?(alternat\w+|opposite|red.black)( colou?rs?)?|(only )?kings?( only)?"
_USUAL = r"klondike|standard|normal|usual|default|classic"


def has_a_word_of_rules(text: str) -> bool:
    return bool(re.search(rf"\b({_ONLY_A_RULE}|{_OFTEN_A_RULE}|through|allowed|undo)\b", text.lower()))


def has_the_form_of_a_rule(label: str | None, words: list[str]) -> bool:
    value = " ".join(words).lower()
    if label is None:
        return len(words) < 7 and bool(
            re.fullmatch(rf"({_ONLY_A_RULE})( (col|pile|space)\w*)? ({_RULES_VALUE})", value)
        )
    parts = re.findall(r"\w+", bare(label))
    if not words or not 0 < len(parts) <= 6 or re.fullmatch(_OUR_OWN_VALUE, value):
        return False
    if any(re.fullmatch(_ONLY_A_RULE, part) for part in parts):
        return True
    if parts[-1] in ("rule", "rules", "variant"):
        return len(words) <= 3 and not re.search(_USUAL, value)
    if any(re.fullmatch(_OFTEN_A_RULE, part) for part in parts) and re.fullmatch(_RULES_VALUE, value):
        return True
    if value in ("no", "false") and {"worry", "worryback", "foundations", "group", "groups", "partial"} & set(parts):
        return True
    return value.isdigit() and bool({"columns", "piles"} & set(parts) or parts[-2:] == ["deal", "count"])


def settings_from(spelled: Settings) -> Settings:
    """The settings, with each word such as `unlimited` replaced by its value."""
    return {name: setting_value(name, value) if isinstance(value, str) else value for name, value in spelled.items()}
