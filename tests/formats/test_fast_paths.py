"""Plain deal files and plain rows are read quickly, and give just what the careful readers give."""

import io
import warnings
from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import InputError, Rules, format_deal, numbered_deal
from solitaire_solver.formats.deals.grammar.gap import Gap
from solitaire_solver.formats.deals.layouts.plain import plain_deal
from solitaire_solver.formats.results import patterns
from solitaire_solver.formats.results.reading import rows_in
from solitaire_solver.formats.transcripts import many
from solitaire_solver.formats.transcripts.reading import position_from
from solitaire_solver.studies.batch.tasks import SolveTask
from tests.support.helpers import cli
from tests.workers.test_faults import timeless

STRAY_LINES = [
    *("", "# a comment", "draw: 1", "draw: 99", "passes: 2", "pass: 2", "game: moojub", "scoring: timed", "decks: 1"),
    *("title: a: b", "title: draw 1", "title: 5C 7H", "title: #7", "title:", "Draw one", "some prose", "moves: draw"),
    *("draw", "AS", "stock: 24", "waste:", "unsure: f", "{", "scoring: vegas", "spaces: any", "worry-back: no"),
]
OVERRIDES = [{}, {}, {"draw": 1}, {"scoring": "vegas"}, {"game": "moojub"}, {"game": "klondike", "passes": 3}]


def written(random, deals):
    rules, form = Rules(random.choice([1, 3]), random.choice([None, 3])), random.choice(["text", "text", "cards"])
    gap, is_titled = random.choice(["", "", "\n", "\n\n"]), random.random() < 0.7
    dealt = [numbered_deal(random.randrange(10**6), rules=rules) for _ in range(deals)]
    return gap.join(format_deal(deal if is_titled else replace(deal, seed=None), form) for deal in dealt)


def spoilt(random, text):
    lines = text.splitlines(keepends=True)
    for _ in range(random.choice([0, 1, 1, 2])):
        at = random.choice([0, len(lines), *random.choices(range(len(lines) + 1), k=4)])
        line = "".join(lines[at : at + 1])
        choices = [random.choice(STRAY_LINES) + "\n" + line] * 4, ["", line * 2, line.rstrip(), line.replace("A", "K")]
        lines[at : at + 1] = random.choice([*choices[0], *choices[1]]).splitlines(keepends=True)
    return "".join(lines)


def in_full(item):
    """The `repr` of a row or a reading, with the cards of each deal."""
    deals = item[1] if isinstance(item[1], list) else ()
    return repr(item), [getattr(deal, "piles", None) for deal in deals]


def all_that_comes_of(items):
    found = []
    with warnings.catch_warnings(record=True, action="always") as warned:
        try:
            for item in items:
                found.append(in_full(item))
        except InputError as error:
            found.append(repr(error))
    return found, [str(warning.message) for warning in warned]


def with_care(texts, overrides, after):
    reader = many.DealReader(overrides, after)
    yield from reader.carefully(texts, Gap())
    yield from reader.end()


def test_a_file_of_many_deals(monkeypatch):
    read_with_care = []
    monkeypatch.setattr(many, "assembled", lambda *given, real=many.assembled: read_with_care.append(1) or real(*given))
    saved = 0
    for seed in range(400):
        text = spoilt(random := Random(seed), written(random, 8))
        given = [random.choice(OVERRIDES)], random.choice([None, None, 0, 1])
        read_with_care.clear()
        fast = all_that_comes_of(many.deals_in(io.StringIO(text), *given))
        saved += len(read_with_care) < 8
        assert fast == all_that_comes_of(with_care(io.StringIO(text), *given)), (text, given)
    assert saved > 80


def test_one_deal():
    quick = 0
    for seed in range(1500):
        text, overrides = spoilt(random := Random(seed), written(random, 1)), random.choice(OVERRIDES)
        if deal := plain_deal(text, overrides):
            with warnings.catch_warnings(action="error"):
                assert position_from(text, overrides) == (deal, deal), (text, overrides)
            quick += 1
    assert quick > 300


@pytest.mark.parametrize("options", ["", "--verdict-only --jobs 2"])
@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_the_rows_of_a_file_are_those_of_the_long_way(tmp_path, monkeypatch, options, name):
    titles = '=1+1, "50%s" {0} <nodes>', "Zoë", None
    others = [replace(numbered_deal(3), seed=None, title=title) for title in titles]
    text = "\n".join([written(Random(0), 12), *map(format_deal, others), "game: moojub\n" + written(Random(5), 1)])
    (deals := tmp_path / "deals.txt").write_text(text, "utf-8")
    printed = cli("batch --jobs 1", deals, options).stdout
    cli("batch --jobs 1", deals, options, "-o", short := tmp_path / name)
    monkeypatch.setattr(SolveTask, "needs_no_move_names", lambda *_: False)
    cli("batch", deals, options, "--jobs 1 -o", long := tmp_path / f"long-{name}")
    assert printed == cli("batch", deals, options, "--jobs 1").stdout
    assert timeless(short) == timeless(long)
    assert len(timeless(short)) >= 15


def test_the_deals_before_a_fault_of_the_whole_file_are_solved(tmp_path):
    (deals := tmp_path / "deals.txt").write_text(written(Random(0), 20) + "no deal\n" * 10_000, "utf-8")
    result = cli("batch --jobs 1", deals)
    assert (result.exit_code, result.stdout.count("winnable"), "the rest is not read" in result.stderr) == (2, 20, True)


@pytest.mark.parametrize("options", ["--verdict-only", "--passes 1", "--game moojub"])
@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_rows(tmp_path, monkeypatch, options, name):
    cli("batch 1..30 --jobs 1", options, "-o", path := tmp_path / name)
    text, random = path.read_text("utf-8"), Random(0)
    texts = [text]
    for _ in range(60):
        at = random.choice([place for place, letter in enumerate(text) if letter.isdigit()][60:])
        texts += [text[:at] + random.choice(["", "0", "-", ".", "e9", "9" * 16, "\u0663", " "]) + text[at + 1 :]]
        texts += [text[: random.randrange(len(text) - 300, len(text))]]
    careful, learn = [], patterns.RowPatterns.learn
    with monkeypatch.context() as patch:
        patch.setattr(patterns.RowPatterns, "learn", lambda *given: careful.append(learn(*given)))
        assert len(list(rows_in(io.StringIO(text), name))) >= 30 > 4 > len(careful)
    fast = [all_that_comes_of(rows_in(io.StringIO(one), name)) for one in texts]
    monkeypatch.setattr(patterns, "MOST_TRIES", 0)
    assert fast == [all_that_comes_of(rows_in(io.StringIO(one), name)) for one in texts]
