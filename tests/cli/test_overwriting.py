"""No command destroys a file unasked."""

import json
import shutil
from subprocess import PIPE

import pytest

from solitaire_solver import format_deal, numbered_deal
from solitaire_solver.support.files import replacing
from tests.support.helpers import DATA, cli, process, until
from tests.support.systems import OWN_TERMINAL, WINDOWS, limiting_files_to, not_on_windows, press_ctrl_c

DEAL = format_deal(numbered_deal(24))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.txt").write_text(DEAL)
    (tmp_path / "notes.txt").write_text("my notes")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG of my own")
    (tmp_path / "lost.txt").write_bytes((DATA / "klondike-lost-game.txt").read_bytes())
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("batch 1..5 --jobs 1 -o r.jsonl", "--seed 24 -o r.jsonl"),
        ("batch 24..24 --jobs 1 --moves -o r.json", "--seed 24 -o r.json"),
        ("batch deal.txt --jobs 1 --moves -o r.json", "--seed 24 -o r.json"),
        ("batch 1..5 --jobs 1 -o r.csv", "--seed 24 -o r.csv"),
        ("generate --count 1 --moves --jobs 1 -o r.json", "--seed 24 -o r.json"),
        ("--seed 24 -o win.json", "batch 24..25 --jobs 1 --moves -o win.json"),
        ("--seed 24 -o win.txt", "batch 1..2 --jobs 1 -o win.txt"),
        ("--seed 24 -o win.txt", "win.txt -o ./win.txt"),
        ("--seed 24 -o win.txt", "generate --count 1 --jobs 1 -o win.txt"),
        ("batch 1..2 --jobs 1 -o r.csv", "batch 1..2 --draw 1 --jobs 1 -o r.csv"),
        ("batch 1..2 --jobs 1 -o r.svg", "stats r.svg --plot r.svg"),
        ("--seed 24 -o line-8.txt", "batch line-8.txt --jobs 1 --transcripts ."),
        ("batch 1..2 --jobs 1 -o 1.json", "batch 1..1 --jobs 1 --transcripts . --transcript-format json"),
        ("batch 1..2 --jobs 1 --transcripts .", "batch 1..2 --draw 1 --jobs 1 --transcripts ."),
        ("batch 1..2 --jobs 1 --transcripts .", "generate --count 2 --shuffle kpat --jobs 1 --transcripts ."),
        ("play --seed 24 -o game.txt", "--seed 24 -o game.txt"),
        ("play --seed 24 -o game.json", "--seed 24 -o game.json"),
        ("verify lost.txt -o game.html", "--seed 24 -o game.html"),
        ("verify lost.txt -o game.html", "analyze --seed 24 -o game.html"),
        ("batch 1..2 --jobs 1 -o r.csv", "stats r.csv --plot photo.png"),
        ("--version", "--seed 1 -o lost.txt"),
        ("--version", "--seed 1 -o deal.txt"),
        ("--version", "--seed 1 -o notes.txt"),
        ("--version", "batch deal.txt --jobs 1 -o deal.txt"),
    ],
)
def test_refused_unless_forced(folder, first, second):
    cli(first)
    before, refused = contents(folder), cli(second)
    assert (refused.exit_code, "--force" in refused.stderr, contents(folder)) == (2, True, before)
    assert cli(second, "--draw 1 --after 0" * second.startswith(("win", "batch line")), "--force").exit_code == 0
    assert contents(folder) != before
    assert contents(folder).keys() == before.keys()


def test_standard_input_is_an_input(folder):
    cli("--seed 24 -o line-8.txt")
    before, path = contents(folder), folder / "line-8.txt"
    for arguments in ("- --draw 1 --after 0 -o line-8.txt", "batch - --draw 1 --after 0 --jobs 1 --transcripts ."):
        with path.open() as file, process(arguments, stdin=file) as refused:
            assert ("is the input" in refused.communicate()[1], refused.returncode) == (True, 2)
        with process(arguments if WINDOWS else arguments.replace("- ", "/dev/stdin ", 1), stdin=PIPE) as piped:
            assert "is the input" in piped.communicate(path.read_text("utf-8"))[1]
        assert cli(arguments, input=path.read_text("utf-8")).exit_code == 2
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["out.txt", "out.json", "out.html", "out.cnf"])
def test_a_transcript_replaces_a_transcript(folder, name):
    (folder / name).touch(0o600)
    mode = (folder / name).stat().st_mode
    assert [cli(f"--seed {seed} -o {name}").exit_code for seed in (7, 24)] == [1, 0]
    assert "2: [7H] 9H" in (folder / name).read_text("utf-8")
    assert (folder / name).stat().st_mode == mode


def test_force_replaces_results_that_differ_only_in_a_later_deal(folder):
    for second, status in ((2, 0), (3, 2)):
        (folder / "deals.txt").write_text(f"Game: 1\nGame: {second}\n")
        assert cli("batch deals.txt --jobs 1 -o r.jsonl").exit_code == status
    assert cli("batch deals.txt --jobs 1 -o r.jsonl --force").stderr.startswith("2 deals in")


def test_force_still_resumes_what_can_be_resumed():
    cli("batch 1..3 --jobs 1 -o r.csv")
    assert "3 done before" in cli("batch 1..4 --jobs 1 -o r.csv --force").stderr


@not_on_windows("limit on the size of a process's files")
def test_a_full_disk_leaves_the_old_file(folder):
    cli("--seed 1 -o win.txt")
    before = contents(folder)
    with process("--seed 24 -o win.txt", **limiting_files_to(1000)) as full:
        assert ("too large" in full.communicate()[1], full.returncode) == (True, 2)
    assert contents(folder) == before


@not_on_windows("links without a privilege")
def test_a_link_is_followed_and_nothing_shows_before_the_end(folder):
    (folder / "link").symlink_to("notes.txt")
    with replacing(folder / "link") as file:
        print("new", file=file, flush=True)
        assert (folder / "notes.txt").read_text("utf-8") == "my notes"
    assert ((folder / "notes.txt").read_text("utf-8"), (folder / "link").is_symlink()) == ("new\n", True)


@pytest.mark.parametrize("more", ["", "--recheck --max-score"])
def test_a_finished_batch_writes_the_missing_transcripts(folder, more):
    cli("batch 5..8 --jobs 1 --transcripts all -o all.csv", more)
    cli("batch 5..8 --jobs 1 -o r.csv", more)
    rows = (folder / "r.csv").read_bytes()
    for _ in range(2):
        assert cli("batch 5..8 --jobs 1 --transcripts wins -o r.csv", more).exit_code == 0
        assert list(contents(folder / "wins").values()) != []
        assert {path.name: text for path, text in contents(folder / "wins").items()} == {
            path.name: text for path, text in contents(folder / "all").items()
        }
        next((folder / "wins").iterdir()).unlink()
    assert (folder / "r.csv").read_bytes() == rows


@pytest.mark.parametrize("stored", ["win-1.txt", "win-1.json", "0.2.0/win.txt", "0.2.0/win.json", "0.2.0/loss.txt"])
def test_the_answers_of_earlier_releases_may_be_replaced(folder, stored):
    shutil.copy(DATA.parent / "tests" / "stored" / stored, folder / "old")
    assert cli("--seed 24 -o old").exit_code == 0


@pytest.mark.parametrize(
    "arguments",
    [
        *("--seed 24 --shortest --time-limit 0.01", "--seed 7 --max-score", "--seed 7 --backend cpsat --memory 48M"),
        *("--seed 2 --game moojub", "--seed 1 --game moojub", "--seed 1 --time-limit 0.000001 --max-score"),
        *(DATA / "klondike-thrown-away.txt", DATA / "klondike-lost.txt", DATA / "klondike-under-way.txt"),
    ],
)
@pytest.mark.parametrize("name", ["out.txt", "out.json", "out.html"])
def test_every_kind_of_answer_may_be_replaced(arguments, name):
    assert cli(arguments, "-o", name).exit_code != 2
    assert cli("--seed 24 -o", name).exit_code == 0


def test_a_page_is_replaced_as_its_game_goes_on(folder):
    for typed, status in (("d\n", 1), ("d\n", 1), ("restart\nac up\n", 2)):
        cli("play", "game.txt" if (folder / "game.txt").exists() else "--seed 24", "-o game.txt", input=typed)
        assert cli("verify game.txt -o game.html").exit_code == status


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_a_plot_replaces_a_plot(suffix):
    cli("batch 1..2 --jobs 1 -o r.csv")
    assert [cli(f"stats r.csv --plot rates.{suffix}").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("format", ["text", "json", "html"])
def test_a_batch_does_not_take_anothers_transcripts_for_its_own(folder, format):
    first = f"batch 1..2 --jobs 1 -o r.csv --transcripts wins --transcript-format {format}"
    cli(first)
    assert cli(first).exit_code == 0
    cli(f"batch 1..2 --draw 1 --jobs 1 --transcripts wins --transcript-format {format} --force")
    refused = cli(first)
    assert (refused.exit_code, "under other rules" in refused.stderr) == (2, True)
    assert cli(first, "--force").exit_code == 0
    assert json.loads(cli("verify --json", next((folder / "wins").iterdir())).stdout)["rules"]["draw"] == 3


@pytest.mark.parametrize("first", ["--seed 1 -o cut.json", "play --seed 1 -o cut.json", "--seed 2 -o cut.json"])
def test_a_batch_leaves_a_transcript_that_is_cut_short(folder, first):
    cli(first)
    whole = (folder / "cut.json").read_text("utf-8")
    for end in range(whole.index('"title"') + 2, len(whole), 37):
        (folder / "cut.json").write_text(whole[:end])
        assert cli("batch 1..2 --moves --jobs 1 -o cut.json").exit_code == 2
        assert (folder / "cut.json").read_text("utf-8") == whole[:end]


@pytest.mark.parametrize("name", ["found.jsonl", "found.csv"])
def test_generate_keeps_what_it_has_found(folder, name):
    finding = process("generate --count 1000000 --jobs 1 -o", name, **OWN_TERMINAL)
    until(lambda: (folder / name).exists() and (folder / name).read_text("utf-8").count("\n") > 3)
    press_ctrl_c(finding)
    assert ("Traceback" in finding.communicate()[1], finding.returncode) == (False, 130)
    kept = cli("stats --json", name)
    assert (json.loads(kept.stdout)["wins"] >= 3, kept.stderr) == (True, "")
