"""The built site holds the whole library, and the notices of all else that it holds."""

import json
import re
import subprocess
from base64 import b64encode
from zipfile import ZipFile

import pytest

from solitaire_solver import numbered_deal
from tests.formats.examples import kpat_save
from tests.support.helpers import DATA, cli
from web.bridge.calls import answer

from .host import SITE

ROOT, WEB = DATA.parent, SITE.parent
FOLDERS = [DATA, ROOT / "tests/stored", ROOT / "tests/klondike/sharp"]
FOLDERS += [ROOT.parent / "shared" / name for name in ("cases", "samples", "faults")]  # where they exist
# The engine's worker, which also tells what WebAssembly it compiles from bytes that are in its own code.
WORKER = """const [files, done] = arguments, watch = `
    const { compile, Module } = WebAssembly, tell = (bytes) => postMessage({ compiles: [...bytes.slice(0, 300)] });
    WebAssembly.compile = (bytes) => (tell(new Uint8Array(bytes)), compile(bytes));
    WebAssembly.Module = new Proxy(Module, { construct: (_, [it]) => (tell(new Uint8Array(it)), new Module(it)) });
    import("${files.worker}").then(() => onmessage({ data: ${JSON.stringify({ files })} }))`;
  const worker = new Worker(URL.createObjectURL(new Blob([watch], { type: "text/javascript" })), { type: "module" });
  const compiled = [];
  worker.onmessage = ({ data }) =>
    data.compiles ? compiled.push(data.compiles) : (data.isReady || data.failure) && done(data.failure ?? compiled);
  window.call = (name, asked) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(JSON.parse(data.reply));
    worker.postMessage([name, JSON.stringify(asked)]);
  });"""
OPEN_AND_SOLVE = """const [files, done] = arguments;
  (async (replies = []) => { for (const file of files) {
    const opened = await call("open", { file, rules: {}, kind: "solve" }), saved = opened.value;
    const { value, error } = saved?.kind === "solve" ? await call("solution", { saved, seconds: 60 }) : {};
    replies.push([opened, value?.verdict ?? error ?? null]);
  } done(replies) })();"""


@pytest.fixture(scope="module")
def compiled(browser, host):
    """Starts the worker."""
    browser[0].get(f"{host.address}credits.txt")
    names = {"worker": "worker", "runtime": "pyodide", "standard": "standard", "library": "library"}
    files = {role: f"{host.address}engine/{next(SITE.glob(f'engine/{name}-*')).name}" for role, name in names.items()}
    return browser[0].execute_async_script(WORKER, files)


def contents():
    files = {str(path): path.read_bytes() for folder in FOLDERS for path in folder.rglob("*") if path.is_file()}
    easy, kpat = (DATA / "klondike-easy.txt").read_bytes(), kpat_save(numbered_deal(24, shuffle="kpat"), [["draw"]])
    files |= {f"under {line}": line.encode() + b"\n" + easy for line in ("Date: 12 March", "drwa: 1", "Züge: 3")}
    files |= {codec: easy.decode().encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")}
    files |= {
        "words": b"Game 24",
        "number": b"24",
        "kpat": kpat.encode(),
        "picture": (SITE / "icon-180.png").read_bytes(),
    }
    return sorted(files.items())


def test_every_file_gets_the_commands_answer(browser, compiled, half):
    files = dict(contents()[half::2])
    sent = [b64encode(content).decode() for content in files.values()]
    replies = browser[0].execute_async_script(OPEN_AND_SOLVE, sent)
    for (name, content), file, (opened, verdict) in zip(files.items(), sent, replies, strict=True):
        assert opened == json.loads(answer("open", json.dumps({"file": file, "rules": {}, "kind": "solve"}))), name
        said = cli("solve - --json", input=content)
        assert all(warning in said.stderr for warning in opened.get("warnings", ())), name
        if "error" in opened:
            assert (opened["kind"], said.exit_code, opened["error"] in said.stderr) == ("InputError", 2, True), name
        elif opened["value"]["kind"] == "help":
            assert "??" in opened["value"]["transcript"]["deal"], name
        else:
            assert verdict == json.loads(said.stdout)["verdict"], name


def test_the_worker_has_none_of_the_code_that_crashes_an_ipad(compiled):
    """Pyodide's two modules that need garbage collection, whose instructions begin with 0xfb."""
    assert compiled
    assert [code for code in map(bytes, compiled) if re.search(rb"\xfb\x14", code) and len(code) < 300] == []


def test_no_standard_module_is_left_out():
    with ZipFile(WEB / "node_modules/pyodide/python_stdlib.zip") as whole, ZipFile(*SITE.rglob("standard*")) as ours:
        assert {name.replace(".pyc", ".py") for name in ours.namelist()} == set(whole.namelist())


def test_the_build_fails_on_an_import_that_would_fail_only_when_it_is_reached(tmp_path):
    (package := tmp_path / "solver/solitaire_solver").mkdir(parents=True)
    (package / "late.py").write_text("def rarely():\n    import nowhere\n")
    script = """const python = await (await import("pyodide")).loadPyodide();
      python.mountNodeFS("/stage", process.argv[1]);
      try { python.runPython(process.argv[2]) } catch (error) { console.log(error.message) }"""
    code = (WEB / "building/archives.py").read_text("utf-8")
    command = [WEB / ".tools/env/bin/node", "--input-type=module", "-e", script, tmp_path, code]
    assert "No module named 'nowhere'" in subprocess.run(command, cwd=WEB, capture_output=True, text=True).stdout


def test_the_credits_have_each_notice():
    text = " ".join((SITE / "credits.txt").read_text("utf-8").split())
    notices = [
        "Summary of changes to Python",
        "Python Software Foundation; All Rights Reserved",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Mozilla Public License Version 2.0",
        "Christian Heimes",  # defusedxml
        "Thai Open Source Software Center",  # expat
        "Stefan Krah",  # mpdecimal
        "HACL* Contributors",
        "Anthony Green",  # libffi
        "Emscripten authors",
        "Rich Felker",  # musl
        "Pierre Curto",  # MiniLZ4
        "Jason Miller",  # Preact
    ]
    assert [notice for notice in notices if notice not in text] == []
