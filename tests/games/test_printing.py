"""A deal, a game and a result print readably, and draw themselves for a notebook."""

import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from solitaire_solver import Game, MoojubRules, Rules, numbered_deal, solve
from solitaire_solver.games.cards import pretty

DEAL = numbered_deal(24)


def texts_in(thing):
    return [element.text or "" for element in fromstring(thing._repr_svg_()).findall(".//{*}text")]


def cards_in(text):
    return set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", text))


def test_each_has_a_repr_of_one_line():
    (game := Game(numbered_deal(24, rules=Rules(scoring="vegas")))).play("AC t3 f")
    assert repr(DEAL) == "<Deal pysolfc 24: Klondike, draw 3, unlimited passes, worry-back>"
    assert repr(game.position).endswith("Vegas scoring, under way>")
    assert repr(game).endswith("; 1 move played, 1 card up, -$47>")
    assert repr(solve(DEAL)) == f"<Result for pysolfc 24: winnable in {solve(DEAL).length} moves>"
    assert repr(solve(numbered_deal(7))).startswith("<Result for pysolfc 7: unwinnable (")


def test_a_deal_and_a_result_show_every_card_of_the_columns():
    in_columns = {pretty(card) for column in DEAL.columns for card in column}
    for thing in (DEAL, result := solve(DEAL)):
        assert (len(cards_in(str(thing))), cards_in(" ".join(texts_in(thing)))) == (52, in_columns)
    assert re.split(", |\n", str(result).partition(" moves\n")[2]) == list(result.moves)


def test_a_game_shows_only_what_its_player_sees():
    game, tops = Game(DEAL), {pretty(column[-1]) for column in DEAL.columns}
    assert cards_in(str(game)) == cards_in(game._repr_svg_()) == tops


@pytest.mark.parametrize("rules", [Rules(), MoojubRules(decks=2)], ids=str)
def test_every_card_lies_within_the_picture(rules):
    game = Game(deal := numbered_deal(24, rules=rules))
    for move in solve(deal).moves:
        game.play(move)
        svg = fromstring(game._repr_svg_())
        left, top = map(int, re.findall(r"\d+", svg.find("{*}g").get("transform")))
        for card in svg.findall("{*}g/{*}rect"):
            assert left + int(card.get("x")) + int(card.get("width")) <= int(svg.get("width"))
            assert top + int(card.get("y")) + int(card.get("height")) <= int(svg.get("height"))


def test_a_title_stays_text():
    title = "<script>1 & 2</script>"
    assert texts_in(replace(DEAL, title=title + "\x00"))[0].startswith(title)
