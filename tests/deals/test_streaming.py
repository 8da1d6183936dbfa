import io

import pytest

from solitaire_solver import InputError, MoojubRules, Rules, format_deal, format_transcript, numbered_deal, solve
from solitaire_solver.deals.reading import deals_in
from solitaire_solver.deals.writing import FORMATS

DEALS = [numbered_deal(seed) for seed in (1, 2, 3)]


def read(text, **overrides):
    return list(deals_in(io.StringIO(text), overrides))


def starts(deals):
    return [getattr(deal, "_start", None) for deal in deals]


@pytest.mark.parametrize("gap", ["", "\n", "\n# next\n", "\nAnother deal\n"])
@pytest.mark.parametrize("format", FORMATS)
def test_many_deals(format, gap):
    assert starts(deal for _, deal in read(gap.join(format_deal(deal, format) for deal in DEALS))) == starts(DEALS)


@pytest.mark.parametrize("damage", [lambda text: text[:-5] + "\n", lambda text: text.replace("5", "X", 1)])
@pytest.mark.parametrize("format", FORMATS)
def test_a_bad_deal_costs_no_other(format, damage):
    first, second, third = (format_deal(deal, format) for deal in DEALS)
    second = damage(second.removesuffix("\n 9:\n10:\n11:\n12:\n"))
    found = read("\n".join([first, second, third]))
    assert starts(deal for _, deal in found) == [DEALS[0]._start, None, DEALS[2]._start]
    assert isinstance(found[1][1], InputError)
    line = int(str(found[1][1]).split()[1].rstrip(":"))
    assert first.count("\n") < line <= (first + second).count("\n") + 1


def test_settings():
    lists = "".join(format_deal(deal, "cards") for deal in DEALS)
    assert [(line, deal.rules.draw) for line, deal in read("draw: 1\n" + lists)] == [(2, 1), (3, 1), (4, 1)]
    assert {deal.rules.draw for _, deal in read("draw: 1\n" + lists, draw=2)} == {2}
    mixed = [
        numbered_deal(1, rules=rules) for rules in (Rules(1), MoojubRules(decks=2), MoojubRules(), Rules(passes=2))
    ]
    assert [deal.rules for _, deal in read("".join(map(format_deal, mixed)))] == [deal.rules for deal in mixed]


@pytest.mark.parametrize("format", ["text", "json"])
def test_transcripts_and_game_numbers(format):
    text = "".join(format_transcript(solve(deal), format) for deal in DEALS)
    assert starts(deal for _, deal in read(text)) == starts(DEALS)
    assert [deal.seed for _, deal in read("Game: 5\nGame: 6\n")] == [5, 6]


def test_an_overlong_deal_is_refused_and_the_next_is_read():
    found = read("AS " * 100_000 + "\n" + format_deal(DEALS[0], "cards"))
    assert "at most 65,536" in str(found[0][1])
    assert (found[1][0], found[1][1]._start) == (2, DEALS[0]._start)
