"""A game that the app has saved is the same game to the command, and of the same kind to the app."""

import json
from base64 import b64encode
from random import Random

import pytest

from solitaire_solver import Rules, numbered_deal, read_transcript
from solitaire_solver.games.cards import PACK
from solitaire_solver.guide.events import ReenterPile
from tests.bridge.test_app import DEAL, RULES, Screen, call
from tests.support.helpers import DATA, cli, hurry
from tests.support.tapping import cards_turned, face_up
from web.bridge.calls import answer

SAVED = sorted((DATA.parent / "tests" / "stored").glob("*/browser-saved-*"))


def reply_to(text, **rules):
    return json.loads(answer("open", json.dumps({"text": text, "kind": "solve", "rules": rules})))


def file_of(screen):
    return call("write", saved={"kind": screen.name} | screen.saved)["file"]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_helped_game_opens_as_it_was_after_any_tap(rules, monkeypatch):
    hurry(monkeypatch)
    deal, undo = numbered_deal(24, rules=rules), Random(str(rules)).random() < 0.7
    screen = Screen.helping(rules, face_up(deal), undo=undo)
    for _ in range(16):
        if not screen.saved["plan"] and screen.think():
            break
        cards = cards_turned(deal, screen.game, screen.saved["plan"])
        assert screen.tap(*cards[:1] or ["next 1"]) is None
        reply = reply_to(file_of(screen))
        again = Screen("help", **reply["value"])
        assert (reply["warnings"], again.saved["undo"], again.saved["entry"]) == ([], undo, screen.saved["entry"])
        assert again.look | {"changes": 0} == screen.look | {"changes": 0}
    said = cli("hint - --json", input=file_of(screen))
    assert (said.exit_code in (0, 1), said.stderr) == (True, "")


@pytest.mark.parametrize("kind", ["play", "solve", "help"])
def test_a_game_whose_cards_are_all_known_keeps_its_kind_and_its_name(kind):
    saved = call("open", text=(DATA / "klondike-thrown-away.txt").read_text("utf-8"), kind=kind, rules={})
    saved |= {"name": "draw: 1 # 7H\nmoves: ♠", "daily": '["2026-12-31",[["draw","3"]],"easy"]', "undo": False}
    assert reply_to(text := call("write", saved=saved)["file"]) == {"value": saved, "warnings": []}
    assert cli("solve -", input=text).stderr == ""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("moves:\n", "moves:\n7D t5 t4\n"),
        ('"plan": ["draw"]', '"plan": ["redeal"]'),
        ('"plan": ["draw"', '"plan": [7'),
        ('"t1": [', '"t1": [[], '),
    ],
)
def test_steps_that_no_longer_fit_an_edited_file_are_left_out_and_said_to_be(old, new):
    text = file_of(Screen.helping(Rules(), [*face_up(DEAL), "draw", "TC"], undo=True))
    reply = reply_to(text.replace(old, new))
    assert (reply["value"]["undo"], "plan" in reply["value"], len(reply["warnings"])) == (True, False, 1)


@pytest.mark.parametrize("comment", ["", "{", "[]", '{"kind": 3, "name": {}, "undo": "no"}', '{"kind": "other"}'])
def test_a_damaged_comment_is_only_a_comment(comment):
    text = (DATA / "klondike-easy.txt").read_text("utf-8")
    assert reply_to(f"{text}# For the web app: {comment}\n") == reply_to(text)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_what_a_release_saved_opens_whole(path):
    saved = call("open", file=b64encode(path.read_bytes()).decode(), kind="solve", rules={})
    screen = Screen("help" if saved["kind"] == "help" else "play", **saved)
    assert (screen.game, "undo" in saved) == (read_transcript(path), False)


def helped_games_in_format_1():
    for path in sorted((DATA.parent / "tests" / "stored").glob("*/browser*.json")):
        items = {} if "-saved-" in path.name else json.loads(path.read_text("utf-8"))
        games = [json.loads(text) for key, text in items.items() if ":game:" in key]
        yield from (game for game in games if game["kind"] == "help" and game["format"] == 1)


@pytest.mark.parametrize("old", list(helped_games_in_format_1()), ids=lambda game: game["id"])
def test_a_game_in_format_1_keeps_its_cards_its_way_back_and_its_first_table(old):
    screen = Screen("help", **old)
    taps = [tap for tap in (old.get("entry") or {"taps": []})["taps"] if tap in PACK]
    assert {*taps, *old.get("cards", ())} <= set(screen.look["seen"])
    assert (screen.saved["format"], screen.saved["plan"]) == (2, old.get("plan", []))
    assert (screen.saved["transcript"] or {}).get("moves") == (old["transcript"] or {}).get("moves")
    first, before = dict(screen.saved), screen.look
    screen.tap()
    assert (screen.saved, screen.look["scene"]) == (first, before["scene"])

    if old["transcript"] and old.get("entry"):
        again = Screen("help", **first)
        answers = first["entry"]["answers"]["t1"]
        assert again.tap(ReenterPile("t1"), *(answer or "done" for answer in answers)) is None
        assert again.game.moves == screen.game.moves

    for earlier in reversed(old.get("earlier", ())):
        assert (screen.tap("back"), screen.saved["plan"]) == (None, earlier["plan"])
        assert (screen.saved["transcript"] or {}).get("moves") == (earlier["transcript"] or {}).get("moves")
