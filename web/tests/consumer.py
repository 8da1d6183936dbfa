"""A project of someone else's, outside the checkout, that has installed the package from its tarball."""

import json
import os
import subprocess
from pathlib import Path

from solitaire_solver.version import VERSION

WEB = Path(__file__).parents[1]
TOOLS = WEB / ".tools/env/bin"
ENVIRONMENT = os.environ | {"NO_COLOR": "1"}
ENVIRONMENT["PATH"] = os.pathsep.join(map(str, [WEB / "node_modules/.bin", TOOLS, os.environ["PATH"]]))


class Consumer:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "node_modules/solitaire-solve"
        self.write("package.json", '{"type": "module"}')
        self.run("npm", "install", "--offline", "--no-audit", WEB / f"dist/solitaire-solve-{VERSION}.tgz")

    def write(self, name, text):
        (path := self.folder / name).write_text(text, "utf-8")
        return path

    def run(self, *command, cwd=None, status=0):
        """The command must end by itself, with nothing on its standard error."""
        options = {"cwd": cwd or self.folder, "env": ENVIRONMENT, "encoding": "utf-8", "timeout": 120}
        done = subprocess.run(command, capture_output=True, **options)
        assert (done.returncode, done.stderr) == (status, ""), done.stdout + done.stderr
        return done.stdout

    def in_node(self, body, given=None):
        """What the body of a function returns. It has a `solver` and its `given`, and another working folder."""
        script = f"""import {{ load }} from "solitaire-solve";
          const [given, solver] = [{json.dumps(given)}, await load()];
          console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
        return json.loads(self.run("node", self.write("script.js", script), cwd=self.folder.anchor))
