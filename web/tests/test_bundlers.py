"""The package for npm, in a page that a bundler has built."""

import re
import shutil
import subprocess

import pytest

from solitaire_solver import numbered_deal, solve
from tests.support.helpers import HARD_LOSS

from .consumer import ENVIRONMENT, WEB, Consumer
from .host import SUB_PATH, Host

GAME = f"""import {{ load }} from "solitaire-solve";
  window.playing = load(OPTIONS).then(async (solver) => {{
    const hard = solver.solve({HARD_LOSS}, {{ shuffle: "solvitaire" }}, {{ signal: AbortSignal.timeout(50) }});
    return [await hard.catch((error) => error.name), (await solver.solve(24)).moves];
  }});"""


def write_game(consumer, options=""):
    consumer.write("index.html", '<!doctype html><script type="module" src="./main.js"></script>')
    consumer.write("main.js", GAME.replace("OPTIONS", options))


def check_game(browser, address):
    browser[0].get(address)
    seen = browser[0].execute_async_script("playing.catch((error) => error.message).then(arguments[0])")
    assert seen == ["TimeoutError", list(solve(numbered_deal(24)).moves)]


def check_built_game(browser, consumer, folder):
    if not (folder / "index.html").exists():
        shutil.copy(consumer.folder / "index.html", folder)
    with Host(folder) as host:
        check_game(browser, host.address)


def test_vite_builds_it_under_a_base(browser, consumer, tmp_path):
    write_game(consumer)
    consumer.run("vite", "build", "--base", SUB_PATH, "--outDir", tmp_path, "--emptyOutDir")
    check_built_game(browser, consumer, tmp_path)


def check_dev_server(browser, consumer, vite):
    write_game(consumer)
    command = vite, "--base", SUB_PATH, "--host", "127.0.0.1", "--port", "0"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=consumer.folder, env=ENVIRONMENT, **pipes) as server:
        try:
            check_game(browser, next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))))
            browser[0].get("about:blank")  # or the page would look for its server from now on
        finally:
            server.terminate()
    assert list(consumer.folder.glob("node_modules/.vite/deps/solitaire-solve.js"))  # it was pre-bundled


def test_vites_dev_server_serves_it(browser, consumer):
    check_dev_server(browser, consumer, "vite")


@pytest.mark.slow
def test_so_does_that_of_vite_7(browser, tmp_path):
    (consumer := Consumer(tmp_path)).run("npm", "install", "--silent", "vite@7")
    check_dev_server(browser, consumer, tmp_path / "node_modules/.bin/vite")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["production", "development"])
def test_webpack_builds_it(browser, consumer, tmp_path, mode):
    write_game(consumer)
    script = """const [webpack, mode, path] = process.argv.slice(2);
      require(webpack)({ mode, entry: "./main.js", output: { path } }, (error, stats) => {
        if (error || stats.hasErrors()) console.error(error ?? stats.toString());
        else console.log(stats.toJson().warnings.map((it) => it.message).join());
      });"""
    warnings = consumer.run("node", consumer.write("pack.cjs", script), WEB / "node_modules/webpack", mode, tmp_path)
    assert "Critical dependency" not in warnings
    check_built_game(browser, consumer, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["esm", "iife"])
def test_esbuild_needs_to_be_told_where_the_engine_is(browser, consumer, tmp_path, form):
    write_game(consumer, '{ engine: "copied" }')
    consumer.run("esbuild", "main.js", "--bundle", f"--format={form}", f"--outdir={tmp_path}", "--log-level=error")
    shutil.copytree(consumer.package / "engine", tmp_path / "copied")
    check_built_game(browser, consumer, tmp_path)
