"""A deal on a pipe is answered as soon as it is whole, and where the writer pauses changes no final answer."""

import io
import json
import subprocess
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

from solitaire_solver import InputError, InputWarning, MoojubRules, format_deal, numbered_deal, solve
from solitaire_solver.formats.deals.layouts.table import WRITTEN
from solitaire_solver.formats.transcripts.many import deals_in
from solitaire_solver.formats.transcripts.piped import deals_as_they_come
from solitaire_solver.formats.transcripts.writing import format_game
from tests.formats.test_fast_paths import OVERRIDES, spoilt, written
from tests.support.helpers import cli, process


def in_any_format(random):
    deal = numbered_deal(random.choice([1, 2, 24]))
    moves = solve(deal).moves[:3]
    games = [format_game(deal, moves, "a game", form) for form in ("text", "json")]
    pretty = json.dumps(json.loads(games[1]), indent=1) + "\n"
    moojub = format_deal(numbered_deal(3, rules=MoojubRules(decks=2)))
    return random.choice([*(format_deal(deal, form) for form in WRITTEN), *games, pretty, moojub])


def last_words(readings):
    """The last reading of each line, any error that ends the file, and the warnings but for those of pauses."""
    found = {}
    with warnings.catch_warnings(record=True, action="always") as warned:
        try:
            for line, [deal] in filter(None, readings):
                found[line] = str(deal) if isinstance(deal, InputError) else deal
        except InputError as error:
            found = str(error)
    return found, [str(it.message) for it in warned if "pause" not in str(it.message)]


def test_pauses_change_no_final_reading():
    for seed in range(250):
        random = Random(seed)
        mixed = random.choice(["", "draw: 1\n\n"]) + "\n".join(in_any_format(random) for _ in range(4))
        text, given = mixed if seed % 2 else spoilt(random, written(random, 8)), ([random.choice(OVERRIDES)], None)
        chance = random.choice([0.03, 0.2])
        paused = [it for line in io.StringIO(text) for it in ([line, None] if random.random() < chance else [line])]
        wanted = last_words(deals_in(io.StringIO(text), *given))
        assert last_words(deals_as_they_come(paused, *given)) == wanted, (paused, given)


def test_a_deal_that_goes_on_is_answered_again_with_a_warning():
    lines = [*io.StringIO(format_deal(numbered_deal(24))), None, "moves: AC t3 f\n", None]
    with pytest.warns(InputWarning, match="line 6 went on after a pause"):
        found = [*filter(None, deals_as_they_come(lines, [{}], None))]
    assert [(line, deal.foundations) for line, [deal] in found] == [(6, ()), (6, ("AC",))]


def test_no_deal_is_answered_while_a_rule_under_it_may_be_its_own():
    lines = [format_deal(numbered_deal(24), "cards"), "draw: 1\n", None]
    assert next(deals_as_they_come(lines, [{}], None)) is None


@contextmanager
def conversation(options):
    """Yields a function that writes to `batch`, and waits for so many rows."""
    batch = process("batch - --json", options, stdin=subprocess.PIPE)

    def ask(text, rows=1):
        batch.stdin.write(text)
        batch.stdin.flush()
        return [json.loads(threads.submit(batch.stdout.readline).result(30)) for _ in range(rows)]

    with ThreadPoolExecutor(1) as threads:
        try:
            yield ask
            assert (batch.communicate()[0], batch.returncode) == ("", 0)
        finally:
            batch.kill()


@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 2", "--jobs 2 --moves --rate"])
def test_each_deal_is_answered_before_the_next_is_written(options):
    deals = [numbered_deal(seed) for seed in range(1, 30)]
    texts = [format_deal(deals.pop(), form) for form in (*WRITTEN, "text", "text", "text", "cards", "cards")]
    texts += ['{"shuffle": "pysolfc", "seed": 7}\n', json.dumps({"deal": texts[0]}, indent=2) + "\n"]
    with conversation(options) as ask:
        rows = [row for text in texts for row in ask(text)]
    whole = [json.loads(line) for line in cli("batch - --json", options, input="".join(texts)).stdout.splitlines()]
    assert [row | {"seconds": 0} for row in rows] == [row | {"seconds": 0} for row in whole]


def test_many_at_once_and_a_transcript_under_several_rules():
    many = "".join(format_deal(numbered_deal(seed), "cards") for seed in range(40))
    game = format_game(numbered_deal(24), ["AC t3 f"], "a game", "text")
    with conversation("--jobs 2 --draw 1,3") as ask:
        assert [row["line"] for row in ask(many, 80)[::2]] == list(range(1, 41))
        assert [(row["rules"]["draw"], "foundations: AC" in row["deal"]) for row in ask(game, 2)] == [(1, 1), (3, 1)]
