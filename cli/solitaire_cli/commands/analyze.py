from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from solitaire_solver import InputError, Transcript, Verdict
from solitaire_solver.analysis.analysis_report import AnalysisReport
from solitaire_solver.analysis.analyze import analysis_of, can_be_reviewed
from solitaire_solver.analysis.klondike.other_draw import other_draw
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.transcripts.attempts import attempts_beside
from solitaire_solver.formats.transcripts.overwriting import keep_all_but_a_page_of
from solitaire_solver.support.files import write_text
from solitaire_solver.support.overwriting import refuse_inputs
from solitaire_solver.support.reporter import Reporter
from solitaire_solver.support.sources import source_of

from ..analysis_text import show_analysis
from ..arguments import DealArguments
from ..display import Terminal, show, show_json
from ..options import (
    OUTPUT,
    Options,
    force_option,
    game_options,
    json_option,
    left_option,
    limit_options,
    limits_in,
    require_a_page,
)
from ..status import BAD_INPUT, YES, status_of


@click.command("analyze")
@game_options
@click.option("--player", metavar="NAME", help="In the rows of `strategy -o`, whose game; --seed says which.")
@click.option(
    "--line", type=click.IntRange(1), metavar="N", help="In place of --seed there: the deal's line in its file."
)
@click.option("--review", is_flag=True, help="Judge each move by what its player had seen; implied by `??` and by -o.")
@click.option("-o", "--output", type=OUTPUT, help="The review as a page (.html).")
@force_option
@left_option
@limit_options
@json_option
def command(**options: Any) -> int:
    """Show which moves still win, which move lost, and why; or review a game for mistakes and bad luck.

    FILE is a deal, a position, or a transcript or a video of a game, finished or not. The exit status is that of the
    last position: 0 winnable, 1 unwinnable, 3 unknown. Several games, in the order played, give a player's record.

    \b
    Examples:
      solitaire-solve analyze --seed 24
      solitaire-solve analyze game.txt
      solitaire-solve analyze game.mp4
      solitaire-solve analyze games/*.txt
      solitaire-solve analyze game.txt --review -o review.html
      solitaire-solve analyze games.jsonl --seed 24 --player best --review
    """
    arguments, output = DealArguments(options), options["output"]
    if output:
        require_a_page(output)
    if arguments.are_many_games:
        return _record(arguments, options)
    if picked := _picked_game(arguments, options):
        return _analyze(picked, arguments, options, output, is_picked=True)
    if not (last := arguments.recording):
        return _analyze(_whole_game(arguments), arguments, options, output)
    from ..scan_text import numbered_path, recording_notes

    games = [game for game in (*last.earlier, last) if game.moves]
    if not games:
        raise InputError("the recording shows no move to review; `hint` and `play` advise on its table")
    for number, game in enumerate(games, 1):
        for note in [f"Game {number} of {len(games)}:"] * bool(games[1:]) + recording_notes(game):
            Terminal().note(note)
        if page := output and numbered_path(output, number):
            refuse_inputs(page, *arguments.files)
        status = _analyze(Transcript(game.deal, game.moves), arguments, options | {"review": True}, page)
    return status


def _record(arguments: DealArguments, options: Options) -> int:
    from solitaire_solver.analysis.klondike.record import record_of, summary_of

    from ..record_text import game_line, record_lines

    for name in ("output", "seed", "player", "line"):
        if options[name] is not None:
            raise InputError(f"--{name} is for one game, and several files make a record")
    terminal, names, summaries = Terminal(), [], []
    for name in arguments.files:
        try:
            deal, moves = _whole_game(DealArguments(options | {"files": (name,)}))
            if not moves:
                raise InputError("it has no move to review")
            report = AnalysisReport(analysis_of(deal, list(moves), True, limits_in(options), lambda: None), moves)
        except InputError as error:
            terminal.error(error.within(name))
            continue
        names.append(name)
        summaries.append(summary_of(report.analysis))
        show_json(report.fields() | {"file": name}) if options["as_json"] else show(game_line(name, report))
    if summaries:
        record = record_of(summaries)
        show_json(record) if options["as_json"] else show(*record_lines(record, names))
    return BAD_INPUT if terminal.had_an_error else YES


def _analyze(
    game: Transcript, arguments: DealArguments, options: Options, output: Path | None, is_picked: bool = False
) -> int:
    (deal, moves), terminal, limits = game, Terminal(), limits_in(options)
    check = None
    if output and not options["force"]:
        game = Transcript(replace(deal, rules=deal.solitaire.with_every_choice().rules), moves)
        (check := partial(keep_all_but_a_page_of, game, output, arguments.file, "" if is_picked else arguments.piped))()
    review = options["review"] or bool(output and can_be_reviewed(deal))
    with (terminal if review or deal.has_unseen_cards() else Reporter()).progress(len(moves), "move") as count_one:
        analysis = analysis_of(deal, list(moves), review, limits, count_one)
    report = AnalysisReport(analysis, moves)
    if analysis.verdict is Verdict.UNWINNABLE and not moves and not is_picked:
        report = replace(report, other_draw=other_draw(deal, arguments.source.at_the_other_draw(), limits))
    try:
        show_json(report.fields()) if options["as_json"] else show_analysis(report, terminal)
    finally:  # the page is written even if printing fails
        if output:
            write_text(output, str(report.page()), check)
    return status_of(analysis.verdict)


def _picked_game(arguments: DealArguments, options: Options) -> Transcript | None:
    """The game that --seed, --line and --player pick from a file of rows, if any of them is given."""
    wanted = {name: options[name] for name in ("player", "line") if options[name] is not None}
    if arguments.file is None:
        if wanted:
            raise InputError("--player and --line pick a game from a file of rows, and no file is given")
        return None
    if arguments.seed is not None:
        wanted["seed"] = str(arguments.number().deal(arguments.shuffle, arguments.settings).seed)
    if not wanted:
        return None
    if arguments.files[1:]:
        raise InputError("a game is picked from one file of rows")
    from solitaire_solver.formats.results.picking import picked_game

    wanted |= {"shuffle": arguments.shuffle} if arguments.shuffle else {}
    text = picked_game(source_of(arguments.file), arguments.file, wanted, arguments.settings)
    return DealSource(text, arguments.settings).transcript()


def _whole_game(arguments: DealArguments) -> Transcript:
    content, file = arguments.source.content, arguments.file
    lines = content.strip().split("\n", 2) if isinstance(content, str) else []
    if lines[1:] and "player_digest" in lines[0]:
        raise InputError("this is a file of rows; pick a game by --seed or --line, and --player")
    game = arguments.source.transcript()
    if file and not game.moves and game.deal.has_unseen_cards() and (kept := attempts_beside(Path(file))):
        raise InputError(f"this game was begun again, and has no move yet; the attempt before it is in {kept[-1]}")
    return game
