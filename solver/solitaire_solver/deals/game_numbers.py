"""Game numbers as other programs show them, and their command lines."""

import re
import shlex
from typing import NamedTuple

from ..errors import InputError
from ..formats.text import printable, quoted
from ..shuffles.numberings import FIRST_LARGE_PYSOLFC
from .settings import Settings

_GREEN_FELT = r"(?i)(?:https?://)?(?:www\.)?greenfelt\.net/([^/?#]*)/?(.*)"
_GREEN_FELT_DRAWS = {"klondike": 1, "klondike3": 3}
_NUMBER = r"(?i)(#? ?ms|# ?)?([-+]?[0-9]{1,99}(?:_[0-9]{1,99}){0,30}|[0-9]{1,3}(?:[, ][0-9]{3}){1,30})"
_PROGRAM = r"(?i)(?:.*[/\\>])?(?:klondike-?solver(?:\.exe)?|klondike\.exe)"
_OPTIONS = {"dc": "draw", "draw": "draw", "d": "deck", "deck": "deck", "g": "game", "game": "game"}
_OPTIONS |= dict.fromkeys(["o", "out", "s", "states", "m", "multi"], "other")


class GameNumber(NamedTuple):
    seed: int
    shuffle: str | None  # if the way that it is written shows whose it is
    settings: Settings


def game_number(text: str) -> GameNumber | None:
    if address := re.fullmatch(_GREEN_FELT, text := text.strip()):
        if address[1].lower() not in _GREEN_FELT_DRAWS:
            raise InputError(f"Green Felt's {quoted(address[1])} is not its klondike or klondike3")
        if not (seed := re.search(r"[?&#]game=([0-9]{1,99})(?![^&#])", address[2])):
            raise InputError("this address has no game number; it should end as in `?game=670334786`")
        return GameNumber(int(seed[1]), "greenfelt", {"draw": _GREEN_FELT_DRAWS[address[1].lower()]})
    if not (number := re.fullmatch(_NUMBER, text)):
        return None
    prefix, value = (number[1] or "").lower(), int(re.sub("[, ]", "", number[2]))
    if prefix.endswith("ms") and value >= FIRST_LARGE_PYSOLFC:
        raise InputError(
            f"from {FIRST_LARGE_PYSOLFC} on, PySolFC deals `ms` numbers by a generator that we lack, "
            f"and ms{value} is not the deal {value}; give the cards in a file"
        )
    is_pysolfc = prefix.endswith("ms") or (bool(prefix) and len(number[2]) == 20)
    return GameNumber(value, "pysolfc" if is_pysolfc else None, {})


def refuse_foreign_command(words: list[str]) -> None:
    """If these are a command line of Klondike-Solver or of MinimalKlondike, raise with the one that does the same."""
    program = next(
        (index for index, word in enumerate(words[:2]) if len(word) < 300 and re.fullmatch(_PROGRAM, word)), -1
    )
    given, rest, left = dict[str, str](), list[str](), iter(word.strip('"') for word in words[program + 1 :])
    for word in left:
        if word[:1] in "/-" and (option := _OPTIONS.get(word[1:].lower())):
            value = next(left, "")
            given["draw" if option == "deck" and len(value) < 3 else option] = value
        elif not re.fullmatch(r"[/-][-\w?]+", word):
            rest.append(word)
    given.pop("other", None)
    if not (given and all(re.fullmatch("-?[0-9]+", value) for value in given.values())) and not (program >= 0 and rest):
        return
    if "game" in given:
        deal = ["--seed", given["game"], "--shuffle", "klondike-solver"]
    elif "deck" not in given and rest and re.fullmatch("[0-9]{1,10}", rest[-1]):
        deal = ["--seed", rest[-1], "--shuffle", "greenfelt"]
    else:
        deal = [given.get("deck") or (rest[-1] if rest else "FILE")]
    command = printable(shlex.join(["solitaire-solve", *deal, "--draw", given.get("draw", "1")])[:400])
    raise InputError(f"this is another solver's command line. Add --shortest for the fewest moves, or run:\n{command}")
