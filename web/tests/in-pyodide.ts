// Runs pytest on the modules that were compiled for the site. Takes the folder that has pytest, and its arguments.
import { loadPyodide } from "pyodide";

const [packages = "", ...asked] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/checkout", ".");
python.mountNodeFS("/stage", "web/.stage");
python.mountNodeFS("/packages", packages);
python.registerJsModule("given", { asked });
process.exitCode = python.runPython(`
import given, os, shutil, sys
assert sys.maxsize < 2**32
for folder in ("solver", "cli"):
    shutil.copytree(f"/stage/{folder}", "/library", dirs_exist_ok=True)
sys.path += ["/library", "/packages"]
sys.dont_write_bytecode, os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = True, "1"
os.chdir("/checkout")
import pytest
int(pytest.main(["-q", "-o", "addopts=--import-mode=importlib", "-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys", *given.asked]))
`) as number;
