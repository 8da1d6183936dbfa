"""Whatever a file holds, a command leaves it whole, adds to it, or replaces what can be made again."""

import json
import re
from random import Random

import pytest

from tests.support.helpers import DATA, cli

NAMES = ["1.txt", "1.json", "1.html", "1.csv", "1.cnf", "1.png"]
ANSWERS = ["{seed} {rules} -o {name}", "{seed} {rules} --max-score -o {name}"]
TRANSCRIPTS = [
    "batch 1..1 {rules} --jobs 1 --transcripts . --transcript-format {format}",
    "generate --count 1 {rules} --jobs 1 --transcripts . --transcript-format {format}",
]
PLOT = "stats rows.jsonl --plot {name}"
OTHERS = [
    "batch 1..{seed} {rules} --jobs 1 -o {name}",
    "batch 1..{seed} {rules} --moves --jobs 1 -o {name}",
    "generate --count 2 {rules} --jobs 1 -o {name}",
    "strategy 1..{seed} {rules} --player tips --jobs 1 -o {name}",
    "play --seed {seed} {rules} -o {name}",
    "verify game.txt -o {name}",
    "analyze game.txt --time-limit 0.01 -o {name}",
]
WRITERS = [*ANSWERS, *TRANSCRIPTS, PLOT, *OTHERS]
TYPED = [
    *((DATA / name).read_text("utf-8") for name in ("klondike-lost-game.txt", "klondike-thrown-away.txt")),
    *("my notes", " ", '{"format": 1, "shuffle": "pysolfc", "seed": "1", "moves": ["draw", "dr', "seed 1: hard"),
    json.dumps({"title": "Mine", "deal": (DATA / "klondike-easy.txt").read_text("utf-8"), "moves": ["draw"]}),
    "# Winnable in 1 moves.\n" + (DATA / "klondike-easy.txt").read_text("utf-8") + "moves:\ndraw\n",
]
EDITS = [
    lambda text: text + b"# my own note\n",
    lambda text: text + b"draw\n",
    lambda text: text.replace(b"<body>", b"<body>My note").replace(
        b'"title": null', b'"title": "Mine"', text[:1] == b"{"
    ),
    lambda text: text[: len(text) * 9 // 10],
    lambda text: re.sub(rb'(?s)(\n  4\. .*|(?<="moves": \["draw"), [^]]*)', b"", text),
]


def spelled(command, name, random):
    format = {"1.json": "json", "1.html": "html"}.get(name, "text")
    seed, rules = random.choice([1, 2]), random.choice(["", "--draw 1"])
    return command.format(name=name, format=format, seed=seed, rules=rules)


def run(command):
    result = cli(command, input="d\n")
    assert result.exit_code in (0, 1, 2, 3), (command, result.stderr)


def was_cut_in_a_row(before, after, first):
    """A batch takes up its own last row again."""
    return first in OTHERS[:4] and after.startswith(before[: before.rfind(b"\n") + 1])


@pytest.mark.parametrize(
    "second", [pytest.param(one, marks=[pytest.mark.slow] * bool(n % 3)) for n, one in enumerate(WRITERS)]
)
def test_the_second_loses_nothing(tmp_path, monkeypatch, second):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(TYPED[1], "utf-8")
    cli("batch 1..2 --jobs 1 -o rows.jsonl")
    random, checked = Random(second), 0
    for first in [*WRITERS * 4, *TYPED * 2]:
        name = "1.png" if first == PLOT else random.choice(NAMES[:5])
        name = "1.html" if first in OTHERS[5:] else name
        for old in NAMES:
            (tmp_path / old).unlink(missing_ok=True)
        path = tmp_path / name
        run(spelled(first, name, random)) if first in WRITERS else path.write_text(first, "utf-8")
        if not path.exists():
            continue
        before = written = path.read_bytes()
        if first != PLOT and random.random() < 0.5:
            path.write_bytes(before := random.choice(EDITS)(written))
        run(command := spelled(second, name, random))
        after, checked = path.read_bytes(), checked + 1
        is_same_game = {first, second} <= set(OTHERS[5:])
        can_be_made_again = before == written and (first in (*ANSWERS, *TRANSCRIPTS, PLOT) or is_same_game)
        is_kept = set(before.splitlines()) <= set(after.splitlines()) or was_cut_in_a_row(before, after, first)
        assert is_kept or can_be_made_again, (first, command, before[-200:])
    assert checked > 40
    name = {PLOT: "1.png"}.get(second, "1.html" if second in OTHERS[5:] else "1.json")
    (tmp_path / name).unlink(missing_ok=True)
    run(spelled(second, name, random))
    assert (tmp_path / name).exists(), "even a new file is never written"


def test_a_writer_that_always_refuses_fails_that(tmp_path, monkeypatch):
    with pytest.raises(AssertionError, match="is never written"):
        test_the_second_loses_nothing(tmp_path, monkeypatch, "batch 2..1 -o {name}")
