"""The text that `analyze` prints for several games."""

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Any

from solitaire_solver.analysis.analysis_report import AnalysisReport
from solitaire_solver.analysis.klondike.reasons import OTHER
from solitaire_solver.analysis.klondike.record import standing_words
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.games.klondike.players.guide import GUIDE_TIPS
from solitaire_solver.support.errors import counted

from .display import bold

MOST_HABITS = 3
_INDENTED: dict[str, Any] = {"initial_indent": "  ", "subsequent_indent": "  "}


def game_line(name: str, report: AnalysisReport) -> str:
    accuracy = report.analysis.accuracy
    return f"{'-' if accuracy is None else round(accuracy):>3}  {name}: {report.headline()}"


def record_lines(record: dict[str, Any], names: Sequence[str]) -> Iterator[str]:
    yield from ("", *(fill(words, 100) for words in standing_words(record)))
    for habit in record["habits"][:MOST_HABITS]:
        kind, example, times = habit["kind"], habit["example"], counted(habit["count"], "time")
        where = f"{names[example['game'] - 1]}, move {example['number']}: {action_words(example['move'])}"
        yield from ("", f"{bold(kind)}: {habit['words']} {times}, at a cost of {habit['cost']:.2f} wins.")
        yield fill(f"As in {where}. Another line was better: {example['why']}.", 100, **_INDENTED)
        if kind in GUIDE_TIPS:
            yield fill(f"Tip: {GUIDE_TIPS[kind]}", 100, **_INDENTED)
        if kind != OTHER:
            yield f"  Puzzles of this kind: generate --puzzles 5 --tip {kind} -o puzzles.jsonl"
