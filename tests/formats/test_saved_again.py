"""Results that a spreadsheet or a data frame has saved again."""

import csv
import io
import json
import re

import pytest

from tests.support.helpers import DATA, cli

STORED = DATA.parent / "tests" / "stored"
CSV, JSON = (STORED / "batch-1.csv").read_text("utf-8"), (STORED / "batch-1.jsonl").read_text("utf-8")
ROWS = [json.loads(line) for line in JSON.splitlines()]


def as_floats(text):
    return re.sub(r"(?<=[,:] )(\d+)(?=[,}])|(?<=,)(\d+)(?=,)", r"\g<0>.0", text)


def json_lines(change):
    return "".join(json.dumps(change(row), separators=(",", ":")) + "\n" for row in ROWS)


def flat(row, prefix=""):
    return {name: value for name, value in row.items() if name != "rules"} | {
        prefix + name: value for name, value in row["rules"].items()
    }


def csv_of(rows):
    writer = csv.DictWriter(text := io.StringIO(), ["", *rows[0]])
    writer.writeheader()
    writer.writerows({"": index} | row for index, row in enumerate(rows))
    return text.getvalue()


# The suffix, the text, and the cause for which `batch` refuses it, if it does.
SAVED = [
    ("jsonl", as_floats(JSON), None),
    ("jsonl", "\ufeff" + JSON.replace("\n", "\r\n"), None),
    ("jsonl", json_lines(lambda row: row | {"seed": int(row["seed"]), "score": float("nan")}), None),
    ("jsonl", json_lines(flat), None),
    ("csv", as_floats(CSV).replace("true", "True"), None),
    ("csv", "\ufeff" + CSV.replace("\n", "\r\n").replace("true", "TRUE"), None),
    ("csv", as_floats(CSV).replace(",", ";").replace(".", ","), "semicolons"),
    ("csv", CSV.replace(",", "\t"), "tabs"),
    ("csv", "My verdicts,,,\n,,,\n" + CSV, "a title"),
    ("csv", csv_of(ROWS), "other columns"),
    ("csv", csv_of([row | {"deal": "1: 5C\n2: [7H] 9H"} for row in ROWS]), "other columns"),
    ("csv", "[Sheet 1]\n" + CSV.replace("true", "WAHR"), "a title"),
    ("csv", csv_of([flat(row, "rules.") for row in ROWS]), "other columns"),
]


@pytest.mark.parametrize(("suffix", "text", "cause"), SAVED, ids=range(len(SAVED)))
def test_stats_reads_them_and_batch_resumes_or_says_why_not(tmp_path, suffix, text, cause):
    (path := tmp_path / f"rows.{suffix}").write_bytes(text.encode())
    found, wanted = (json.loads(cli("stats --json", file).stdout) for file in (path, STORED / "batch-1.jsonl"))
    assert all(found[name] == wanted[name] for name in ("rules", "deals", "wins", "length"))
    resumed = cli("batch 0..5 --jobs 1 -o", path)
    if cause:
        assert (resumed.exit_code, cause in resumed.stderr, path.read_bytes()) == (2, True, text.encode())
    else:
        assert "3 done before" in resumed.stderr
        assert json.loads(cli("stats --json", path).stdout)["deals"] == 6


@pytest.mark.parametrize("digits", [30, 400, 5000])
@pytest.mark.parametrize("field", ["length", "seconds", "format", "draw"])
def test_a_huge_number_is_bad_input(tmp_path, field, digits):
    header, first, rest = CSV.split("\n", 2)
    cells = dict(zip(header.split(","), first.split(","), strict=True)) | {field: "9" * digits}
    in_json = re.sub(f'(?<="{field}": )[^,}}]+', "9" * digits, JSON, count=1)
    for name, text in (("rows.csv", "\n".join([header, ",".join(cells.values()), rest])), ("rows.jsonl", in_json)):
        (path := tmp_path / name).write_text(text)
        assert cli("stats", path).exit_code == cli("batch 1..5 -o", path).exit_code == 2
        assert path.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Results\n" + CSV, "Warning: -: line 1 was left out: 'Results'"),
        (JSON[:-40], "line 3 was cut short"),
        (CSV.replace("\n2,", '\n"2,000",'), "line 3: '2,000' is no seed"),
        (CSV.replace(",0.00", ",0,00"), "this row has 25 cells"),
        (json.dumps(ROWS), "one JSON array"),
        ("Results\n" + JSON, "line 1: this is neither"),
    ],
)
def test_what_stats_says_of_the_rest(text, message):
    assert message in cli("stats -", input=text).stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rows.csv", CSV + "Total,3"),
        ("rows.csv", CSV.rstrip().replace("3,winnable", "3,checked")),
        ("rows.json", '{"format": 1, "deal": "mine"}'),
    ],
)
def test_a_whole_last_line_is_not_taken_for_one_cut_short(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    assert (cli("batch 1..5 -o", path).exit_code, path.read_text("utf-8")) == (2, text)
