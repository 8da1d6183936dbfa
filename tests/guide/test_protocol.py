"""`play --json`, and the files that `play` saves."""

import json
from dataclasses import asdict

import pytest

from solitaire_solver import Advice, MoojubRules, format_deal, numbered_deal, read_transcript, verify
from tests.support.client import Client
from tests.support.helpers import DATA, cli

DEAL = numbered_deal(24)
OPENING = "5C 9H AC 8C 7D 6S KH\n"


def replies(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "table.txt").write_text(format_deal(DEAL.as_seen()))
    return path


def test_a_win_from_nothing_and_a_loss(tmp_path):
    assert Client(DEAL).converse("--undo -o", tmp_path / "game.txt") == "win"
    assert cli("verify", tmp_path / "game.txt").exit_code == 0
    assert Client(numbered_deal(7)).converse("--undo") == "lost"


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_a_game_that_was_cut_short_is_read_by_every_command_and_goes_on(table, name):
    saved, client = table.with_name(name), Client(DEAL, set(OPENING.split()))
    assert client.converse(table, "--undo -o", saved, answers=12) == "unknown"
    deal, moves = read_transcript(saved)
    assert (moves, set(deal.solitaire.position.cards())) == (client.game.moves, client.seen | {"??"})

    [checked] = replies(cli("verify --json", saved))
    assert (checked["won"], checked["illegal_move"], checked["score"]) == (False, None, client.game.score)
    after = table.with_name("after.txt")
    after.write_text(cli("deal", saved, f"--after {len(moves)}").stdout)
    assert read_transcript(after).deal.waste == client.game.position.waste
    [advised] = replies(cli("hint --json", saved))
    assert advised["options"] == replies(cli("hint --json", after))[0]["options"]
    assert {option["move"] for option in advised["options"]} == set(client.game.legal_moves())

    assert client.converse(saved, "--undo -o", saved) == "win"
    assert verify(DEAL, read_transcript(saved).moves).won


def test_a_bad_answer_is_refused_and_asked_again(table):
    lines = ["TC TS", "TC TS 9H", "TC TS ZZ", "", '["10c", "10♠", "AD"]']
    first, *refusals, second, last = replies(result := cli("play --json", table, input="\n".join(lines)))
    assert [(reply["do"], reply["shows"], reply["status"]) for reply in refusals] == [([], 3, "playing")] * 4
    reasons = ["has 2", "seen already", "not a card", "has 0"]
    assert all(reason in reply["error"] for reason, reply in zip(reasons, refusals, strict=True))
    assert first == second == asdict(Advice(["draw"], 3, "playing"))
    assert (last["status"], result.exit_code) == ("unknown", 3)


def test_bytes_that_are_no_text_are_only_a_bad_answer(table):
    assert "not a card" in replies(cli("play --json", table, input=b"TC TS \xff7Z\n"))[1]["error"]


@pytest.mark.parametrize("deal", [DEAL, numbered_deal(2, rules=MoojubRules("free"))], ids=lambda deal: deal.game)
def test_a_known_deal_is_answered_at_once(tmp_path, deal):
    (path := tmp_path / "deal.txt").write_text(format_deal(deal))
    [reply] = replies(cli("play --json", path))
    assert (reply["status"], reply["shows"], verify(deal, reply["do"]).won) == ("win", 0, True)


def test_only_the_game_that_goes_on_is_replaced(table):
    saved, before = table.with_name("game.txt"), table.read_text("utf-8")
    assert cli("play --json -o", saved, input=OPENING + "TC TS AD\n").exit_code == 3
    game = saved.read_text("utf-8")
    for arguments in (["-o", saved], [table, "-o", saved], [table, "-o", table]):
        result = cli("play --json", *arguments)
        assert (result.exit_code, "left as it is" in result.stderr) == (2, True)
    assert (table.read_text("utf-8"), saved.read_text("utf-8")) == (before, game)
    saved.write_text(game := game + "# my own note\n", "utf-8")
    assert (cli("play", saved, "-o", saved).exit_code, saved.read_text("utf-8")) == (2, game)
    assert cli("play --json", table, "--force -o", saved).exit_code == 3
    assert saved.read_text("utf-8") != game


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [("-", "standard input"), ("--game moojub", "known deal"), ("--warn", "practice"), ("-o a.cnf", "text or as JSON")],
)
def test_what_cannot_be_played_is_refused_at_once(arguments, reason):
    result = cli("play", arguments)
    assert (result.exit_code, reason in result.stderr, result.stdout) == (2, True, "")


def test_a_card_that_turned_up_and_is_not_given(table):
    table.write_text(table.read_text("utf-8") + "moves:\nAC t3 f\n")
    assert "legal" in cli("verify", table).stdout
    for command in ("hint", "deal --after 1"):
        assert "turned up in column 3" in cli(command, table).stderr
    assert replies(cli("play --json", table))[0] == asdict(Advice([], 1, "playing"))
    table.write_text(table.read_text("utf-8") + "8C t4 t3\n")
    result = cli("verify", table)
    assert (result.exit_code, "move 2 cannot be checked" in result.stderr) == (2, True)


def test_a_hint_gives_its_whole_plan():
    [found] = replies(cli("hint --json", DATA / "klondike-easy.txt"))
    assert sum(move.endswith(" f") for move in found["plan"]) >= 52


def test_leaving_a_practice_spoils_nothing_and_can_be_taken_up():
    left = cli("play --seed 24", input="d x8\ndraw\nac up\n").stdout
    assert ("nothing to draw" in left, "7H" in left, "7♥" in left) == (True, False, False)
    assert (
        "Stock: 0    Waste: ... Q♦ 3♦ A♠    Foundations: A♣"
        in cli("play --seed 24", input=left.splitlines()[-1]).stdout
    )
