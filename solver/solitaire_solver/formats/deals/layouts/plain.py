"""Fresh deals of Klondike just as programs write them, as `text` or `cards`. They need none of the grammar."""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from ....games.cards import PACK
from ....games.deal import Deal
from ....games.klondike.position import COLUMNS, STOCK_SIZE, Position
from ....games.klondike.rules import Rules
from ....games.registry import SETTINGS, AnyRules
from ....games.rules import Settings, rules_from, settings_in_force
from ....support.errors import InputError
from ...text.settings import setting_named, setting_value

_TEXT = f"stock:{' %s' * STOCK_SIZE}\n1: %s" + "".join(
    f"\n{hidden + 1}: [{' '.join(['%s'] * hidden)}] %s" for hidden in range(1, COLUMNS)
)
_TITLE = r"[A-Za-z0-9][\w.-]{0,49}(?: [\w.-]{1,50}){0,5}"
_LABELS = "|".join(["game", *(setting.label for setting in SETTINGS.values())])
_ABOVE = re.compile(rf"(\n*)(?:title: ({_TITLE})\n)?((?:(?:{_LABELS}): [a-z0-9]+\n)*)", re.ASCII)
_CARD = re.compile("[A2-9TJQK][CDHS]")


def write(position: Position) -> str:
    return _TEXT % tuple(chain(position.stock, *position.columns))


def write_list(position: Position) -> str:
    return " ".join(position.row_order())


class _Layout(NamedTuple):
    around: list[str]  # the text before, between and after the cards
    in_row_order: Callable[[Sequence[str]], Sequence[str]]

    def position_of(self, cards: Sequence[str]) -> Position | None:
        return Position.dealt(self.in_row_order(cards)) if len(set(cards)) == len(PACK) else None


def _layout_of(model: str) -> _Layout:
    return _Layout(_CARD.split(model + "\n"), itemgetter(*map(_CARD.findall(model).index, PACK)))


_LAYOUTS = [_layout_of(writer(Position.dealt(PACK))) for writer in (write, write_list)]


def plain_deal(text: str, overrides: Settings) -> Deal | None:
    """The deal of a text that is one such deal and nothing else. None leaves it to the careful reader."""
    if len(text) > 1000 or not (above := _ABOVE.match(text)) or overrides.keys() - {"game", *SETTINGS}:
        return None
    cards = text[above.end() :]
    layout = next((one for one in _LAYOUTS if one.around == _CARD.split(cards)), None)
    if not layout or not (position := layout.position_of(_CARD.findall(cards))):
        return None
    words = [(setting_named(label) or "", word) for label, word in (it.split(": ") for it in above[3].splitlines())]
    try:
        own = {name: setting_value(name, word) for name, word in words}
        stated, rules = rules_from(own), rules_from(settings_in_force(own, overrides))
    except InputError:
        return None
    is_plain = len(own) == len(words) and isinstance(stated, Rules) and isinstance(rules, Rules)
    return Deal(position, rules, title=above[2]) if is_plain else None


class PlainForm(NamedTuple):
    """In a file of many: the lines from the end of one deal's cards to the end of the next one's."""

    pattern: re.Pattern[str]  # the first group is the title, and the others are the cards
    layout: _Layout
    rule_sets: list[AnyRules]
    lines: int
    lines_of_cards: int

    def read(self, lines: Sequence[str]) -> list[Deal]:
        """The deal under each set of rules, or nothing if the lines have another form."""
        if not (found := self.pattern.fullmatch("".join(lines))):
            return []
        position = self.layout.position_of(found.groups()[1:])
        return [Deal(position, rules, title=found[1] or None) for rules in self.rule_sets] if position else []


def plain_form(lines: Sequence[str], first: int, second: int, deals: list[Deal]) -> PlainForm | None:
    """The form of a file whose second deal is given. The cards of the first two begin at these indices."""
    for layout in _LAYOUTS:
        height = "".join(layout.around).count("\n")
        if second >= first + height and (above := _ABOVE.fullmatch("".join(lines[first + height : second]))):
            title = f"title: ({_TITLE})\n" if above[2] else "()"
            cards = f"({_CARD.pattern})".join(map(re.escape, layout.around))
            pattern = re.compile(above[1] + title + above[3] + cards, re.ASCII)
            form = PlainForm(pattern, layout, [deal.rules for deal in deals], second - first, height)
            if form.read(lines[first + height : second + height]) == deals:
                return form
    return None
