"""What reaches a real terminal or console, a pipe and a file."""

import errno
import json
import re
import shlex
import subprocess
import sys

import pytest

from solitaire_solver import read_transcript
from tests.support.helpers import COMMAND, DATA, cli, process, words
from tests.support.systems import CONSOLE, OWN_TERMINAL, not_on_windows, only_on_windows

EASY = DATA / "klondike-easy.txt"
# Such a console differs in refusing the mode that turns escape codes on.
AS_IF_LEGACY = """
import colorama.win32, prompt_toolkit.output.windows10 as output
colorama.win32._SetConsoleMode = output.is_win_vt100_enabled = lambda *_: False
from solitaire_cli.__main__ import run; run()"""


@pytest.fixture(autouse=True)
def _no_preference(monkeypatch):
    for name in ("NO_COLOR", "PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)


def on_a_console(*arguments, steps=(), command=COMMAND):
    watching = [*CONSOLE, "watch", json.dumps(steps), *command, *words(*arguments)]
    done = subprocess.run(watching, capture_output=True, text=True, **OWN_TERMINAL)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def on_a_terminal(*arguments):
    from pexpect import spawn

    return spawn(COMMAND[0], [*COMMAND[1:], *words(*arguments)], encoding="utf-8", dimensions=(24, 100)).read()


@not_on_windows("pseudo-terminal")
def test_a_batch_shows_progress_only_on_a_terminal(tmp_path):
    assert "/50 [" in on_a_terminal("batch 1..50 -o", tmp_path / "rows.csv")
    assert cli("batch 1..50 --jobs 1").stderr.startswith("50 deals in")


@not_on_windows("pseudo-terminal")
def test_colour_only_on_a_terminal():
    assert "\x1b[31m" in on_a_terminal(EASY)
    assert "\x1b" not in cli(EASY).stdout
    assert "shows (2 times)" in cli(EASY).stdout


@pytest.mark.parametrize("encoding", ["", "cp1252", "ascii"])
def test_redirected_output_is_plain_utf_8_whatever_the_code_page(monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    shown = process(EASY).communicate()[0]
    assert ("♠" in shown, "\x1b" in shown) == (True, False)
    assert "7♠" in process("7♠.txt").communicate()[1]


def test_play_with_the_null_device_for_a_terminal():
    """Windows calls that a terminal."""
    playing = process("play --seed 24", stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    assert (playing.communicate(timeout=60)[1], playing.returncode) == ("", cli("play --seed 24").exit_code)


@only_on_windows
def test_a_legacy_console_shows_suits_and_no_escape_codes():
    status, screen = on_a_console(EASY, command=[sys.executable, "-c", AS_IF_LEGACY])
    assert (status, "Stock: 10♣ 10♠ A♦ 4♦ Q♠ 3♥" in screen, "\x1b" in screen) == (0, True, False)


@only_on_windows
def test_a_modern_console_shows_suits():
    """Wine's agrees to obey escape codes, and then shows them as they are."""
    status, screen = on_a_console(EASY)
    assert (status, "Stock: 10♣ 10♠ A♦" in re.sub(r"\x1b\[\d+m", "", screen)) == (0, True)


@only_on_windows
def test_a_progress_bar_leaves_redirected_rows_alone(tmp_path):
    redirected = "import subprocess, sys; subprocess.run(sys.argv[2:], stdout=open(sys.argv[1], 'w'), check=True)"
    command = [sys.executable, "-c", redirected, str(rows := tmp_path / "rows.txt"), *COMMAND]
    assert on_a_console("batch 1..3 --jobs 1", command=command)[0] == 0
    assert rows.read_text("utf-8") == cli("batch 1..3 --jobs 1").stdout


@only_on_windows
@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)], ids=["Ctrl-C", "Ctrl-D"])
@pytest.mark.parametrize("command", [COMMAND, [sys.executable, "-c", AS_IF_LEGACY]], ids=["modern", "legacy"])
def test_leaving_play_at_a_console_loses_nothing(tmp_path, command, key, status):
    prompt = r".*(>|\x1b\[\?2004h)"  # or the code that opens one, where Wine shows those
    steps = [("Stock: 24" + prompt, "xx\b\bd\r"), ("Stock: 21" + prompt, key)]
    seen = on_a_console("play --seed 24 -o", saved := tmp_path / "game.txt", steps=steps, command=command)
    assert (seen[0], "The game is saved" in seen[1], read_transcript(saved).moves) == (status, True, ("draw",))


@not_on_windows("shell that closes streams")
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        *((f"{command} >&-", 2, "cannot write standard output") for command in ("play", "24", "batch 1..3", "--help")),
        ("batch 1..3 -o rows.csv >&-", 0, "3 deals"),
        ("- <&-", 2, "no deal"),
        ("- 0>empty", 2, "cannot read the input"),
        ("batch - 0>empty", 2, "cannot read the input"),
        ("24 -o nowhere/win.txt", 2, "cannot write nowhere/win.txt"),
        ("batch 1..3 -o nowhere/rows.csv", 2, "cannot write nowhere/rows.csv"),
        ("--seed x 2>&-", 2, ""),
    ],
)
def test_a_stream_that_fails_is_named(tmp_path, line, status, message):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (status, True, False), done.stderr


def test_what_is_no_write_is_not_called_one(monkeypatch):
    def refuse(*_):
        raise OSError(errno.EAGAIN, "Resource temporarily unavailable")

    monkeypatch.setattr("solitaire_solver.support.workers.pool.WorkerProcess", refuse)
    assert cli("batch 1..3 --jobs 2").stderr == "Error: the system refused: Resource temporarily unavailable\n"
