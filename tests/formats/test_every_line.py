"""A line is used, or is a comment or blank, or is named in a warning or an error."""

import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import InputError, InputWarning, MoojubRules, Rules, format_deal, numbered_deal, parse_deal, solve
from solitaire_solver.formats.deals.grammar import classifying as classing
from solitaire_solver.formats.deals.layouts.table import WRITTEN
from tests.formats.examples import CLEAN, DEAL, UNDER_WAY, WIN, board, kpat_save, printout, read, start, talon
from tests.support.helpers import cli

MOVES = WIN[:9]
LISTED = "\n".join(MOVES)


@pytest.mark.parametrize(
    "moves",
    [
        *(f"{heading}\n{LISTED}" for heading in ("", "moves =", "Moves,", "Solution:", "What I played:", "My game")),
        "Solution: " + ", ".join(MOVES),
        f"moves = {list(MOVES)}",
        "\n".join(f"* {move}" for move in MOVES),
        " ".join(f"{number}. {move}" for number, move in enumerate(MOVES, 1)),
        "\n".join(f"{number}. {move}" for number, move in enumerate(MOVES, 1)),
        "\n".join(f"Move {number}: {move.upper()}" for number, move in enumerate(MOVES, 1)),
        "no;card;from;to\n" + "\n".join(f"{n};{move.replace(' ', ';')}" for n, move in enumerate(MOVES, 1)),
    ],
)
@pytest.mark.parametrize("format", WRITTEN)
def test_moves_with_any_heading_or_none(format, moves):
    assert read(format_deal(DEAL, format) + moves)[1:] == (MOVES, "")


def test_deal_says_that_it_played_no_moves():
    result = cli("deal -", input=CLEAN + LISTED + "\nThat was it.")
    assert result.stdout.endswith(CLEAN)
    assert re.fullmatch("Warning: line 18 was left out: 'That was it.'; .*not played.*\n", result.stderr)


@pytest.mark.parametrize("line", ["3C F3 42 F4 DR1 WD", "IC @@AL KL", "8C to the left", "1. 8c on the nine", "draw 2"])
def test_moves_in_another_notation(line):
    text = f"{CLEAN}Solution:\n{line}\n"
    for command in ("solve", "batch", "verify", "analyze", "hint"):
        result = cli(command, "-", input=text)
        assert (result.exit_code, "line 10" in result.stderr, "`7H w t3`" in result.stderr) == (2, True, True)
    with pytest.warns(InputWarning, match="no moves were played; line 10"):
        assert parse_deal(text).rules == Rules()


@pytest.mark.parametrize("first", ["8C x2", "8Ct4t2", "Eight to nine", "flip", "draw 2", "undo: draw", "Not played:"])
def test_no_first_move_is_taken_for_a_heading(first):
    result = cli("verify -", input=f"{CLEAN}{first}\nAC t3 f")
    assert "line 9" in result.stderr


def test_a_second_list_of_moves_is_refused():
    with pytest.raises(InputError, match="line 11: this begins a second list"):
        read(f"{CLEAN}My game:\nAC t3 f\nSolution:\nAC t3 f")


@pytest.mark.parametrize("move", ["7X w t3", "7H t9 t3", "3. drwa", "banana"])
def test_a_mistyped_move_is_for_the_referee(move):
    assert json.loads(cli("verify - --json", input=f"{CLEAN}moves:\ndraw\n{move}\ndraw").stdout)["illegal_move"] == 2


@pytest.mark.parametrize(
    "line",
    [
        *("build: any suit", "Build,any suit", "empty columns: any card", "redeals = 2", "jokers: 2", "columns: 8"),
        *(
            "drwa: 1",
            "number of passes: 3",
            "Tableau build: any suit",
            "gaps: any card",
            "Variant: Yukon",
            "stock deal count: 1",
            "7H 8S",
            "the spare cards are 7H 8S 9C",
        ),
    ],
)
def test_a_rule_that_we_lack_or_cards_with_no_place(line):
    for text, number in ((f"{line}\n{CLEAN}", 1), (f"{CLEAN}\n{line}", 10)):
        with pytest.raises(InputError, match=f"line {number}: "):
            parse_deal(text)


@pytest.mark.parametrize(
    "line",
    [
        "Name: Bob",
        "Date: 2026-03-01",
        "I got stuck after the 7H went up",
        "Game: 5",
        "Moves: 95",
        "Rules: standard Klondike",
        "Kings: all buried",
        "Build 1234 of the app",
        "Why are AS, 2S, 3S buried?",
        "Deck 1",
        "build: alternating colours",
        "?",
    ],
)
def test_other_prose_opens_with_a_warning(line):
    for text, number in ((f"{line}\n{CLEAN}", 1), (f"{CLEAN}\n{line}", 10)):
        deal, moves, warning = read(text)
        assert (start(deal), deal.rules, moves) == (start(DEAL), Rules(), ())
        assert warning == f"line {number} was left out: {line[:30] + '...' * (len(line) > 30)!r}"


def test_a_title_and_ornaments_are_no_cause_for_a_warning():
    deal, _, warning = read(f"My game from Tuesday\n=========\n\n```\n# draw 1\nTableau:\n{CLEAN}```\n,,,\n")
    assert (deal.title, warning) == ("My game from Tuesday", "")


def test_one_short_warning_that_points_at_the_caller():
    with pytest.warns(InputWarning) as caught:
        parse_deal(CLEAN + "What a game\n\n" * 2000)
    assert [str(warning.message) for warning in caught] == [
        "line 9, line 11, line 13, line 15, line 17, line 19 and 1,994 more were left out, such as 'What a game'"
    ]
    assert caught[0].filename == __file__


def test_no_line_is_classed_twice(monkeypatch):
    calls, real = [], classing.label_and_words
    monkeypatch.setattr(classing, "label_and_words", lambda text: calls.append(text) or real(text))
    assert cli("-", input="\n" * 30_000 + CLEAN).exit_code == 0
    assert 0 < len(calls) == len(set(calls))


def valid_files():
    vegas = replace(UNDER_WAY, rules=Rules(1, 3, False))
    moojub = numbered_deal(2, rules=MoojubRules("free"))
    settings = "draw: 1\npasses: 2\n"
    yield from (settings + format_deal(DEAL, format) for format in WRITTEN if format != "text")
    yield from (format_deal(vegas), settings + talon(start(UNDER_WAY)), board(start(UNDER_WAY)), printout(DEAL))
    yield json.dumps(json.loads(format_deal(UNDER_WAY, "solvitaire")), indent=1)
    yield f"{format_deal(DEAL)}moves:\n{LISTED}"
    yield f"{CLEAN}{LISTED}"
    yield format_deal(moojub) + "\n".join(solve(moojub).moves[:6])
    yield kpat_save(numbered_deal(1, shuffle="kpat", rules=Rules(1)), [["draw"], ["draw"]])


ADDED = [
    "",
    "# draw 2",
    "Good luck",
    "note: a hard one",
    "build: by suit",
    "7H",
    "7H 8S 9C",
    "waste: KS",
    "8: QD",
    "DR1 WD",
]
ADDED += ["draw: 2", "worry-back: no", "draw", "KS w t1", "}", "7h on 8s", "Game: 7", "stock: 24"]
SETTING = re.compile(r"(?im)^\W*(game|draw|passes|worry.?back|play|decks)[^\w#\n]+(\w+)\W*?(#.*)?$")
MOVE = re.compile(r"(?i)draw|deal|redeal|\w\w [wtfr]\d* [tf]\d*")


def changed(lines, random):
    """With one line added, repeated, dropped or garbled; and where."""
    at = random.randrange(len(lines))
    line, place = lines[at], random.randrange(len(lines[at]) + 1)
    garbled = line[:place] + random.choice(["", *"xqz#:,= 1 7?-[]HT"]) + line[place + random.choice([0, 1, 1, 3]) :]
    new = random.choice([[random.choice(ADDED), line], [line, line], [], [garbled], [garbled], [garbled]])
    return lines[:at] + new + lines[at + 1 :], at, new


def stated_rules(text, document):
    """By a reading that shares nothing with the product's."""
    said = {re.sub("worry.?back", "worry", name.lower()): value.lower() for name, value, _ in SETTING.findall(text)}
    if said.get("game") == "moojub":
        return MoojubRules(said.get("play", "forced"), int(said.get("decks", 1)))
    passes = said.get("passes", "unlimited")
    worry_back = said.get("worry", "yes") == "yes"
    return Rules(int(said.get("draw", document)), None if passes == "unlimited" else int(passes), worry_back)


def test_no_change_of_one_line_gives_another_game_in_silence():
    random, outcomes = Random(12), Counter()
    for text in valid_files():
        deal, moves, _ = read(text)
        for _ in range(500):
            lines, at, new = changed(text.splitlines(), random)
            try:
                found, found_moves, warning = read(damaged := "\n".join(lines))
            except InputError:
                outcomes["error"] += 1
                continue
            if (found.piles, found.rules, found_moves) == (deal.piles, deal.rules, moves):
                outcomes["same"] += 1
            elif re.search(rf"\b({at + 1}|{at + 2})\b", warning):
                outcomes["warning"] += 1
            else:
                outcomes["stated"] += 1
                old = text.splitlines()[at]
                assert found.rules == stated_rules(damaged, 1 if "kpat" in text else 3), (old, new)
                assert found.piles == deal.piles or states_other_cards(deal, found, old, new), (old, new)
                assert states_the_moves(lines, at, new, found_moves) or "kpat" in text, (old, new)
    assert min(outcomes.values()) > 20, outcomes
    assert len(outcomes) == 4


def states_other_cards(deal, found, old, new):
    """Only by `pass: 2`, by the loss of `game: moojub`, or by a card that the new line names."""
    if re.match(r"pass\W+2", new[0] if new else ""):
        return start(found) == replace(start(deal), current_pass=2)
    if found.game != deal.game:
        return found.piles.row_order() == list(deal.stock)
    pairs = zip(start(deal).cards(), start(found).cards(), strict=True)
    written = re.sub(r"\?\?|##|[?x]", "??", new[0]).upper().replace("10", "T").replace("1", "A")
    return all(now == was or now in written for was, now in pairs)


def states_the_moves(lines, at, new, found):
    """Every line that is a move is there in order, and nothing else is but what the changed line holds."""
    before, after = ([line for line in part if MOVE.fullmatch(line)] for part in (lines[:at], lines[at + len(new) :]))
    between = list(found[len(before) : len(found) - len(after)])
    is_dropped = any(MOVE.fullmatch(line) for line in new) and not between
    return list(found) == before + between + after and not is_dropped and (bool(new) or not between)
