"""Reads a deal in JSON: one of our results, alone or inside a replay page; a level; a position; or Solvitaire's."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ....games.registry import DEFAULT_GAME, GAMES, SETTINGS
from ....games.rules import Settings
from ....support.errors import ErrorKind, printable, quoted
from ....support.values import as_whole
from ...text.lines import Kind, Line
from ...text.moves import moves_in
from ...text.settings import KNOWN_SETTINGS, has_the_form_of_a_rule, is_in_other_words, setting_named
from . import named_piles, solvitaire
from .draft import Draft, MovesKind, ParsedLayout, listed_pile

JSON = r"""(?:\[\s*+)?\{\s*+(?:["'}]|$)|\[\s*+$"""
PAGE = "(?i:<!doctype html|<html)"
IN_PAGE = '<script id="transcript" type="application/json">'
_FIELDS = {"format", "game", "rules", "shuffle", "seed", "title", "deal", "moves", *solvitaire.FIELDS}
_OF_A_LEVEL = {"level", "cards", "line", "rating", "par", "version"}
_OF_THE_PASS = "current_pass", "currentPass", "pass"
_MORE_JSON = r"\s*($|[][{}\":,#/`]|true|false|null|[-\d.e]+\s*([,}]|$))"


def begins_as_a_pack(text: str) -> bool:
    return bool(re.match(r'\s*\{(?:(?!"(?:deal|seed|cards)").){0,2000}?"levels"\s*:\s*\[', text, re.DOTALL))


def extent_of_json(texts: Iterator[str]) -> int:
    """Counts the lines of a JSON value. One that was cut short ends before the next deal."""
    count, depth, is_array = 0, 0, False
    for text in texts:
        if count and (not re.match(_MORE_JSON, text) or (text.startswith("{") and not is_array)):
            break
        is_array = is_array or (not count and text.startswith("["))
        marks = re.sub(r'"(?:[^"\\]|\\.)*+"?|#.*|//.*', "", text)
        count, depth = count + 1, depth + sum(map(marks.count, "[{")) - sum(map(marks.count, "]}"))
        if depth <= 0:
            break
    return count


def extent_of_markup(texts: Iterator[str]) -> int:
    count = 0
    for text in texts:
        count += 1
        if re.search("</(kpat-game|dealer|html)>", text):
            break
    return count


def json_in_page(text: str) -> str:
    return text.partition(IN_PAGE)[2].partition("</script>")[0]


def read_page(page: Line) -> ParsedLayout:
    if IN_PAGE not in page.text:
        raise page.error("this page is no replay, so it holds no deal")
    return read_json(page._replace(text=json_in_page(page.text)))


def read_json(line: Line) -> ParsedLayout:
    document = _object_in(line)
    if as_whole(document.get("format", 1)) != 1:
        raise line.error(f"format {quoted(str(document['format']))} is of a later release")
    moves = document.get("moves") or []
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise line.error('"moves" must be a list of strings')
    cards, (seed, shuffle, title) = _cards_in(document, line), map(document.get, ("seed", "shuffle", "title"))
    digits = re.fullmatch(r"([0-9]{1,99})|([0-9]{1,15})\.0", str(seed))
    number = (shuffle, int(digits[1] or digits[2])) if digits and isinstance(shuffle, str) else None
    if cards is None and not number:
        if isinstance(document.get("levels"), list):
            raise line.error("this is a pack of levels, which must be alone in its file")
        raise line.error('this JSON holds no deal: it has no "columns", "cards", "tableau piles", "deal" or "seed"')
    title = printable(title) if isinstance(title, str) else None
    settings = _settings_in(document, line)
    if isinstance(cards, named_piles.NamedPiles):  # which is a position, even where it is a number's fresh deal
        title, number = title or (number and printable(f"{shuffle} {seed}")), None
        settings = {**settings, **_pass_in(document, line)}
        notes = [*_doubts_in(document, line), *_notes_in(document, line, {*named_piles.FIELDS, *_OF_THE_PASS})]
    else:
        notes = _notes_in(document, line, _OF_A_LEVEL if "cards" in document else set())
    program = shuffle if cards is None else None
    layout = ParsedLayout(cards, settings, moves_in("\n".join(moves)), number, title, program, notes)
    return layout._replace(is_transcript=document.get("moves") == [], moves_kind=_moves_kind(document))


def _cards_in(document: dict[str, Any], line: Line) -> Draft | named_piles.NamedPiles | str | None:
    """Beside `deal`, any `columns` are only the last table of a recording."""
    text, forms = document.get("deal"), [name for name in ("tableau piles", "cards", "columns") if name in document]
    if text is not None and (not isinstance(text, str) or forms not in ([], ["columns"])):
        raise line.error('"deal" must be the text of a deal file, and the only cards')
    if forms[1:]:
        raise line.error(f'give the cards as "{forms[0]}" or as "{forms[1]}", not both')
    if text is not None or not forms:
        return text
    if forms == ["cards"]:
        return Draft.from_row_order(listed_pile(document["cards"], '"cards"', line.number))
    return (
        named_piles.NamedPiles(document, line.number) if "columns" in forms else solvitaire.read(document, line.number)
    )


def _moves_kind(document: dict[str, Any]) -> MovesKind:
    """A result is a transcript if it has its cards, and no `line` of a batch or `difficulty` of a generated list."""
    fields = document.keys()
    is_a_row = "goal" in fields and ("deal" not in fields or bool(fields & {"line", "difficulty"}))
    if is_a_row or document.get("generated") is True or ("cards" in fields and fields & {"level", "par"}):
        return MovesKind.SOLUTION
    return MovesKind.RECORDED if fields >= {"player", "won"} else MovesKind.PLAYED


def _pass_in(document: dict[str, Any], line: Line) -> Settings:
    numbers = [as_whole(document[name]) for name in _OF_THE_PASS if document.get(name) is not None]
    if None in numbers or len(set(numbers)) > 1:
        raise line.error('"current_pass" must be one whole number')
    return {"pass": numbers[0]} if numbers else {}


def _doubts_in(document: dict[str, Any], line: Line) -> list[Line]:
    if not isinstance(unsure := document.get("unsure") or [], list):
        raise line.error('"unsure" must be a list of cards and piles')
    return [Line(line.number, Kind.UNSURE, "unsure", [*map(str, unsure)])] if unsure else []


def _notes_in(document: dict[str, Any], line: Line, also_known: set[str]) -> list[Line]:
    """The unknown fields, as prose to warn of. Our own results may gain fields, so theirs count only as rules."""
    is_ours, known, notes = {"format", "rules"} <= document.keys(), _FIELDS | also_known, []
    for name, value in document.items():
        if name not in known and not _is_a_setting(name, value) and value not in ([], None):
            label, words = re.sub("_|(?<=[a-z])(?=[A-Z])", " ", name).lower(), str(value)[:200]
            if re.match(r"\['(draw|deal|\w\w \w+ \w+)'", words) and not {"verdict", "plan"} & document.keys():
                raise line.error(f'the field {quoted(name)} holds moves; name it "moves"')
            if not is_ours or has_the_form_of_a_rule(label, words.split()):
                notes.append(Line(line.number, Kind.PROSE, f"{label}: {words}", words.split(), label))
    return notes


def _setting(field: str) -> str | None:
    name = setting_named(field.replace("_", " ").lower())
    return name if name in SETTINGS else None


def _is_a_setting(field: str, value: Any) -> bool:
    """Whether a field is one of our settings. Another program's `scoring` in its own words is read as prose."""
    name = _setting(field)
    return bool(name) and not is_in_other_words(name, value)


def _settings_in(document: dict[str, Any], line: Line) -> Settings:
    own, game = document.get("rules", {}), document.get("game", DEFAULT_GAME)
    if not isinstance(own, dict) or game not in tuple(GAMES):
        raise line.error(f'"game" must be {" or ".join(GAMES)}, and "rules" an object')
    settings = {"game": game} if "game" in document else {}
    beside = [(field, value) for field, value in document.items() if _is_a_setting(field, value) and value is not None]
    for field, value in (*own.items(), *beside):
        if not (name := _setting(field)):
            raise line.error(f"{quoted(field)} is not a setting; they are {KNOWN_SETTINGS}")
        if settings.setdefault(name, value) != value:
            raise line.error(f"{quoted(field)} is set twice, to different values")
    return settings


def _object_in(line: Line) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        repeated.extend(name for name, value in pairs if fields[name] is not value and fields[name] != value)
        return fields

    repeated: list[str] = []
    try:
        document = json.loads(re.sub(r"(?m)^[ \t]*+(#|//|```).*", "", line.text), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        at_fault, has_more = line._replace(number=line.number + error.lineno - 1), error.msg == "Extra data"
        if has_more:
            raise at_fault.error("this is not one JSON object: more follows it", ErrorKind.MANY_DEALS) from None
        raise at_fault.error(f"this is not one JSON object: {error.msg.lower()}") from None
    except (ValueError, RecursionError):
        raise line.error("this JSON is nested too deeply, or has too long a number") from None
    if not isinstance(document, dict):
        raise line.error("a deal in JSON is one object; write many as one object a line")
    if repeated:
        raise line.error(f"{quoted(repeated[0])} is given twice")
    return document
