"""The package for npm, in Node and under tsc."""

import json
import shutil
from typing import get_args

import pytest

from solitaire_solver import Game, Rules, Verdict, format_deal, numbered_deal, solve
from solitaire_solver.formats.transcripts.writing import format_game
from solitaire_solver.games.registry import GAMES
from solitaire_solver.games.shuffles.numberings import NUMBERINGS
from solitaire_solver.games.solve import Goal
from solitaire_solver.version import VERSION
from tests.analysis.test_following_hints import SEEDS, followed
from tests.support.helpers import DATA, HARD_LOSS, cli

from .host import SITE

DEAL = numbered_deal(24, rules=Rules(draw=3))
MOVES = solve(DEAL).moves[:12]


def row_of(command, text=None):
    return json.loads(cli(command, "--json", input=text).stdout)


def untimed(row):
    return row | {"seconds": 0}


def after_the_moves():
    game = Game(DEAL)
    for move in MOVES:
        game.play(move)
    return game


def as_an_object(deal):
    names = "game", "columns", "hidden", "stock", "waste", "foundations", "current_pass"
    return {name: getattr(deal, name) for name in names} | {"rules": {"draw": deal.rules.draw}}


def test_it_has_the_librarys_version_and_its_credits_and_cannot_be_published(consumer):
    manifest = json.loads((consumer.package / "package.json").read_text("utf-8"))
    assert (manifest["version"], manifest["private"]) == (VERSION, True)
    assert not {"dependencies", "scripts"} & manifest.keys()
    notices = (consumer.package / "credits.txt").read_text("utf-8")
    assert [name in notices for name in ("Mozilla Public", "Python Software", "Preact")] == [True, True, False]


def test_a_transcript_is_answered_for_the_position_after_its_moves(consumer):
    text = format_game(DEAL, MOVES, "under way", "text")
    forms = [text, format_game(DEAL, MOVES, "under way", "json")]
    forms += [{"deal": format_deal(DEAL), "moves": MOVES}, {"shuffle": "pysolfc", "seed": 24, "moves": MOVES}]
    body = "return Promise.all(given.map(async (it) => [await solver.solve(it), await solver.hint(it)]))"
    rows = consumer.in_node(body, forms)
    wanted, advice = row_of("solve -", text), row_of("hint -", text)
    assert (untimed(rows[0][0]), rows[0][1]) == (untimed(wanted), advice)
    assert [(row["moves"], hint["plan"]) for row, hint in rows] == [(wanted["moves"], advice["plan"])] * len(forms)
    game = after_the_moves()
    assert advice["plan"][0] in game.legal_moves()
    for move in wanted["moves"]:
        game.play(move)
    assert game.won


def test_a_position_and_a_level_may_be_objects(consumer):
    game, pack = after_the_moves(), json.loads(cli("generate --levels 1 --draw 1").stdout)
    body = """const { position, view, pack } = given;
      return [await solver.solve(position), await solver.hint(view), await solver.solve(pack.levels[0])]"""
    given = {"position": as_an_object(game.position), "view": as_an_object(game.view), "pack": pack}
    row, hint, level = consumer.in_node(body, given)
    assert row["moves"] == row_of("solve -", format_deal(game.position))["moves"]
    assert hint["options"] == row_of("hint -", format_deal(game.view))["options"]
    assert level["moves"] == row_of(f"--seed {pack['levels'][0]['seed']} --draw 1")["moves"]


def test_the_first_move_of_a_hint_wins_where_that_of_solve_goes_round(consumer):
    deals = map(numbered_deal, SEEDS)
    circling = next(deal for deal in deals if followed(deal, lambda position: solve(position).moves) is None)
    body = """let deal = given;
      for (let turn = 0; turn < 300; turn++) {
        const { plan, advice } = await solver.hint(deal);
        if (!plan.length) return advice;
        ({ deal } = await solver.solve({ deal, moves: plan.slice(0, 1) }));
      }
      return deal"""
    assert consumer.in_node(body, format_deal(circling)) == "This game is won."


def test_limits_signals_errors_and_closing_are_as_in_a_page(consumer):
    body = """const hard = (options) => solver.solve(given, { shuffle: "solvitaire" }, options);
      const nameOf = (call) => call.then((row) => row.verdict, (error) => error.name);
      const seen = { limit: (await hard({ seconds: 0.05 })).reason };
      let threads = 0;
      process.on("worker", () => threads++);
      seen.signal = await Promise.all([hard({ signal: AbortSignal.timeout(50) }), solver.solve(24)].map(nameOf));
      const { signal } = new AbortController(); // Node would warn of listeners that pile up on it
      for (let seed = 1; seed < 15; seed++) await solver.solve(seed, {}, { signal });
      seen.threads = threads;
      const shuffle = "pysolfc";
      const bad = ["7H 8S", [], {}, { shuffle, seed: 2 ** 60 }, { shuffle, seed: 24, moves: ["KS w f"] }];
      seen.bad = [...new Set(await Promise.all(bad.map((deal) => nameOf(solver.solve(deal)))))];
      const pending = nameOf(hard());
      solver.close();
      seen.closed = [await pending, (await solver.solve({ shuffle, seed: 2n ** 60n })).seed];
      return seen"""
    assert consumer.in_node(body, HARD_LOSS) == {
        "limit": "the time limit of 0.05 s was reached",
        "signal": ["TimeoutError", "winnable"],
        "threads": 0,  # the search stopped by itself
        "bad": ["InputError"],
        "closed": ["AbortError", str(2**60)],
    }


def test_commonjs_gets_progress_and_an_answer_that_it_does_not_await(consumer):
    """With the machine's own Node, if it has one, which is likely to be another release."""
    script = f"""const shares = [];
      import("solitaire-solve")
        .then(({{ load }}) => load({{ onProgress: (share) => shares.push(share) }}))
        .then((solver) => solver.solve({HARD_LOSS}, {{ shuffle: "solvitaire" }}, {{ seconds: 0.3 }}))
        .then((row) => console.log(JSON.stringify([row.verdict, shares])));"""
    verdict, shares = json.loads(consumer.run(shutil.which("node") or "node", consumer.write("old.cjs", script)))
    assert (verdict, shares, shares[0] < shares[-1] == 1) == ("unknown", sorted(shares), True)


def test_the_sites_own_script_loads_in_node(consumer):
    script = f"const {{ load }} = await import('{(SITE / 'solver.js').as_uri()}'); console.log((await load()).version)"
    assert consumer.run("node", "--input-type=module", "-e", script).strip() == VERSION


@pytest.mark.parametrize(("name", "words"), [("*.mjs", "Cannot find module"), ("*.wasm", "no such file")])
def test_a_missing_file_is_named(consumer, tmp_path, name, words):
    engine = shutil.copytree(consumer.package / "engine", tmp_path / "an engine", ignore=shutil.ignore_patterns(name))
    script = """import { load } from "solitaire-solve";
      load({ engine: process.argv[2] }).catch((error) => console.log(error.name, error.message))"""
    said = consumer.run("node", consumer.write("missing.js", script), engine)
    assert (said.startswith("SolverError"), words in said, str(engine) in said) == (True, True, True)


def same_type(ours, values):
    """A line that compiles only if the type is just the union of the values."""
    union = " | ".join(map(json.dumps, values))
    return f"true satisfies [{ours}, {union}] extends [{union}, {ours}] ? true : false;"


def declarations():
    yield from map(same_type, ("Game", "Shuffle", "Verdict"), (GAMES, NUMBERINGS, Verdict))
    yield same_type("SolveRow['goal']", get_args(Goal))
    for name, game in GAMES.items():
        yield same_type(f"keyof {(rules := f'{name.capitalize()}Rules')}", game.settings())
        for setting in game.settings().values():
            numbers = "number" if setting.numbers else "never"
            ours = f"Exclude<Required<{rules}>['{setting.name}'], {numbers}>"
            yield (
                same_type(ours, setting.words.values()) if setting.words else f"1 satisfies {rules}['{setting.name}'];"
            )


def real_objects():
    """As literals, which may have no field too many and none too few."""
    lost, thrown = ((DATA / f"klondike-{name}.txt").read_text("utf-8") for name in ("lost", "thrown-away"))
    seed = next(seed for seed in range(1, 99) if not solve(numbered_deal(seed)).verdict.is_win)
    options = "--seed 24", f"--seed {seed}", "--seed 24 --scoring vegas --spaces any", "--seed 3 --game moojub"
    rows = [*map(row_of, options), row_of("solve -", lost), row_of("solve -", thrown)]
    assert all(any(name in row for row in rows) for name in ("other_draw", "start_verdict"))
    hints = [row_of("hint --seed 24"), row_of("hint --seed 24 --scoring vegas"), row_of("hint -", lost)]
    levels = json.loads(cli("generate --levels 1").stdout)["levels"]
    for name, objects in {
        "SolveRow": rows,
        "HintRow": hints,
        "Level": levels,
        "Position": [as_an_object(DEAL)],
    }.items():
        yield f"({json.dumps(objects)}) satisfies {name}[];"


def test_the_types_are_the_librarys_and_catch_mistakes(consumer):
    names = "Game, HintRow, KlondikeRules, Level, MoojubRules, Position, Shuffle, SolveRow, Verdict"
    opening = """import { load } from "solitaire-solve";\nconst solver = await load({ onProgress: console.log });"""
    use = """const row = await solver.solve(24n, { draw: 1, passes: null }, { signal: AbortSignal.timeout(9) });
      if (row.game === "klondike") row.rules.draw.toFixed();
      (await solver.hint({ deal: row.deal, moves: [] }, row.rules)).options[0].win_chance?.toFixed();"""
    mistakes = [
        "solver.solve(24, { worryBack: false });",
        "solver.solve(24, { game: 'moojub', draw: 1 });",
        "solver.solve({ colums: [] });",
        "(await solver.solve(24)).moves.length;",
        "(await solver.hint(24)).verdict === 'winable';",
    ]
    right = [opening, f'import type {{ {names} }} from "solitaire-solve";', use, *declarations(), *real_objects()]
    files = consumer.write("right.ts", "\n".join(right)), consumer.write("wrong.ts", "\n".join([opening, *mistakes]))
    said = consumer.run("tsc", "--noEmit", "--strict", "--module", "nodenext", *files, status=2)
    places = [line.partition(",")[0] for line in said.splitlines() if not line.startswith(" ")]
    assert places == [f"wrong.ts({number}" for number in range(3, 3 + len(mistakes))], said
