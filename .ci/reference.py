"""Checks the installed command against tables of known results: python .ci/reference.py FOLDER"""

import csv
import json
import sys
from pathlib import Path
from typing import Any

from click.testing import CliRunner

from solitaire_cli.main import main

SHARED = Path(sys.argv[1])
faults: list[str] = []


def table(name: str) -> list[dict[str, str]]:
    with (SHARED / name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    print(f"{name}: {len(rows)} rows", flush=True)
    expect(f"{name} has rows", bool(rows), True)
    return rows


def run(arguments: str, text: str | None = None) -> Any:
    return CliRunner().invoke(main, arguments.split(), input=text)


def rows_of(arguments: str, text: str | None = None) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(f"{arguments} --json", text).stdout.splitlines()]


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        faults.append(f"{what}: {found!r}, not {wanted!r}")


def check_verdicts() -> None:
    known = table("reference/klondike-draw3.tsv")
    for row, found in zip(known, rows_of(f"batch 1..{len(known)} --shuffle solvitaire --moves"), strict=True):
        decided = row["verdict"] in ("winnable", "unwinnable")
        expect(f"seed {row['seed']} is decided", found["verdict"] != "unknown", True)
        expect(f"seed {row['seed']}", found["verdict"], row["verdict"] if decided else found["verdict"])
        if found["verdict"] == "winnable":
            expect(f"verify seed {row['seed']}", run("verify -", json.dumps(found)).exit_code, 0)
    for row in table("reference/tricky-deals.tsv"):
        for backend in ("dfs", "cpsat"):
            found = rows_of(f"- --draw {row['draw']} --backend {backend}", row["cards"])[0]
            expect(f"{row['name']} by {backend}", found["verdict"], row["verdict"])


def check_any_space() -> None:
    known = table("reference/klondike-any-space.tsv")
    for row, found in zip(known, rows_of(f"batch 1..{len(known)} --shuffle solvitaire --spaces any"), strict=True):
        expect(f"seed {row['seed']} with any space is decided", found["verdict"] != "unknown", True)
        expect(f"seed {row['seed']} with any space", row["verdict"] in (found["verdict"], "unknown"), True)


def check_lengths() -> None:
    for number, row in enumerate(table("reference/klondike-shortest.tsv"), 1):
        rules = (
            f"--draw {row['draw']} --passes {row['passes']} --{'no-' if row['worry_back'] == 'no' else ''}worry-back"
        )
        found = rows_of(f"- {rules} --time-limit 5 --{'shortest' if row['length'] else 'max-score'}", row["cards"])[0]
        if row["length"]:
            expect(f"row {number}", found["verdict"], "winnable")
            expect(
                f"row {number}: the bound is within the known length", found["lower_bound"] <= int(row["length"]), True
            )
        else:
            expect(f"row {number}: the score is at least the known one", found["score"] >= int(row["score"]), True)


def check_moojub() -> None:
    for row in table("reference/moojub-pysolfc.tsv"):
        forced, free = (rows_of(f"--seed {row['seed']} --game moojub --play {play}")[0] for play in ("forced", "free"))
        found = [forced["verdict"], str(forced["score"]), free["verdict"]]
        expect(f"Moojub seed {row['seed']}", found, [row["forced"], row["forced_cards"], row["free"]])


def check_deals() -> None:
    for row in table("reference/seed-vectors.tsv"):
        arguments = f"deal --seed {row['seed']} --shuffle {row['shuffle']} --format cards"
        expect(arguments, run(arguments).stdout.strip(), row["cards"])
    for row in table("reference/kpat-vectors.tsv"):
        arguments = f"deal --seed {row['seed']} --shuffle kpat --format cards"
        expect(arguments, run(arguments).stdout.strip(), row["cards"])
    for row in table("samples/expected.tsv"):
        text = (SHARED / "samples" / row["file"]).read_bytes().decode()
        expect(f"{row['file']} is refused", run("-", text).exit_code == 2, row["cards"] == "error")
        if row["cards"] not in ("error", "position"):
            expect(row["file"], run("deal - --format cards", text).stdout.strip(), row["cards"])


def check_cases() -> None:
    for name in ("false-loss-3-passes.txt", "false-loss-4-passes.txt"):
        for backend in ("auto", "dfs", "cpsat"):
            expect(f"{name} by {backend}", run(f"{SHARED / 'cases' / name} --backend {backend}").exit_code, 0)


def check_reading() -> None:
    cases = SHARED / "cases"
    for clean in (cases / "as-read").iterdir():
        expect(clean.stem, rows_of(f"deal {next(cases.glob(clean.stem + '.*'))}"), rows_of(f"deal {clean}"))
    for name in ("moves-equals.txt", "moves-no-header.txt", "moves-spreadsheet.csv"):
        found = rows_of(f"verify {cases / name}")[0]["length"], rows_of(f"analyze {cases / name}")[0]["losing_move"]
        expect(name, found, (9, 7))
    for command, name, word in (("verify", "foreign-moves.txt", "line 14"), ("solve", "rule-we-lack.txt", "build")):
        refused = run(f"{command} {cases / name}")
        expect(name, (refused.exit_code, word in refused.stderr), (2, True))
    draws = {"transcript-then-pysol.txt": [3] * 3, "moojub-then-klondike.txt": [None, 3], "header-json.txt": [1] * 4}
    for name, wanted in draws.items():
        expect(name, [row["rules"].get("draw") for row in rows_of(f"batch {cases / name} --jobs 1")], wanted)
    for name, draw, length in (("kpat-draw-3.kpat", 3, 18), ("kpat-draw-1-undone.kpat", 1, 25)):
        row = rows_of(f"verify {cases / name}")[0]
        found_game = row["shuffle"], row["rules"]["draw"], row["length"], row["illegal_move"]
        expect(name, found_game, ("kpat", draw, length, None))
    for name, wins in (("pandas.jsonl", 4), ("semicolons.csv", 3)):
        expect(name, rows_of(f"stats {cases / name}")[0]["wins"], wins)


def check_faults() -> None:
    folder = SHARED / "faults"
    for name in ("ksolve-rank-first", "ksolve-suit-first", "sigoden-fresh", "sigoden-under-way"):
        clean, draw = ("ksolve", "--draw 1") if name.startswith("ksolve") else (name, "")
        found, wanted = rows_of(f"{folder / name}.txt {draw}")[0], rows_of(f"{folder / 'as-read' / clean}.txt")[0]
        for field in ("deal", "rules", "verdict"):
            expect(f"{name}: {field}", found[field], wanted[field])
        expect(name, found["verdict"] == "winnable" or name == "sigoden-under-way", True)
    refused = run(f"hint {folder / 'openspiel.txt'}")
    expect("openspiel.txt", (refused.exit_code, "`stock: 24`" in refused.stderr), (2, True))
    tables = [rows_of(f"deal {folder / name}")[0] for name in ("waste-top.txt", "labelled-board.txt")]
    expect("waste-top.txt", ("waste: TC\n" in tables[0]["deal"], tables[1]), (True, tables[0]))
    expect("single-card-deals.txt", rows_of(f"deal {folder / 'single-card-deals.txt'}")[0]["rules"]["draw"], 1)
    from_its_end = "stock from its end: " + (folder / "stock-from-its-end.txt").read_text("utf-8")
    expect("stock-from-its-end.txt", run("- --passes 3", from_its_end).exit_code, 0)
    named = {
        "waste-without-stock-count.txt": "`stock: 17`",
        "cards-in-words.txt": "in words",
        "pysolfc-save.pso": "saved by PySolFC",
    }
    for name, words in named.items():
        refused = run(f"hint {folder / name}")
        expect(name, (refused.exit_code, words in refused.stderr), (2, True))


def check_hints() -> None:
    text, moves = (SHARED / "faults" / "advice-goes-round.txt").read_text("utf-8"), 0
    while (row := rows_of("hint -", text)[0])["plan"] and (moves := moves + 1) < 300:
        text = run("deal - --after 1", f"{text}\nmoves:\n{row['plan'][0]}\n").stdout
    expect("advice-goes-round.txt ends", "foundations: KC KD KH KS" in text, True)


if __name__ == "__main__":
    for check in (
        check_deals,
        check_cases,
        check_reading,
        check_faults,
        check_hints,
        check_moojub,
        check_any_space,
        check_lengths,
        check_verdicts,
    ):
        check()
    print("\n".join(faults) or "The reference tables agree.")
    sys.exit(bool(faults))
