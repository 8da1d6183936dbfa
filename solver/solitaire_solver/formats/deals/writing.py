"""Writes a deal in any format."""

from collections.abc import Sequence

from ...games.deal import Deal
from ...games.klondike.position import Position
from ...games.registry import SETTINGS
from ...games.settings import written_settings
from ...support.errors import InputError
from .layouts import plain


def cards_text(deal: Deal, format: str = "text") -> str:
    """The deal's cards in a format, without its title or its rules."""
    if not isinstance(position := deal.piles, Position):
        if format != "text" and (format != "cards" or not position.is_fresh()):
            raise InputError("a Moojub deal is written as `text`, or if it is fresh as `cards`")
        return deal.solitaire.deal_text()
    if format == "text":  # every result needs this one, so it does not load the other formats
        is_plain = position.is_fresh() and not position.unsure and not position.unordered
        return plain.write(position) if is_plain else deal.solitaire.deal_text()
    from .layouts.table import FORMATS, WRITTEN

    deal.require_sure()  # no other format has a place for the doubts

    if format not in FORMATS or not (writer := FORMATS[format].write):
        raise InputError(f"there is no format {format!r}; choose from {', '.join(WRITTEN)}")
    if not FORMATS[format].holds_games_under_way and not position.is_fresh():
        raise InputError(f"the {format} format holds only fresh deals; use `text` or `solvitaire`")
    return writer(position)


def game_text(deal: Deal, moves: Sequence[str]) -> str:
    """The shortest form of a transcript."""
    return f"{format_deal(deal)}moves:\n{', '.join(moves)}"


def format_deal(deal: Deal, format: str = "text") -> str:
    """The deal as a file's text. Only the `text` format holds the rules and the title."""
    if format != "text":
        return cards_text(deal, format) + "\n"
    title = [] if deal.title is None and deal.seed is None else [f"title: {deal.name}"]
    settings = ((SETTINGS[name], value) for name, value in written_settings(deal.rules).items())
    lines = [f"{setting.label}: {setting.spelled(value)}" for setting, value in settings]
    return "\n".join([*title, f"game: {deal.game}", *lines, cards_text(deal), ""])
