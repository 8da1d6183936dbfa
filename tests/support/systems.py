"""What a test must do differently on Windows."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

WINDOWS = sys.platform == "win32"
CONSOLE = [sys.executable, str(Path(__file__).with_name("windows_console.py"))]

# For `Popen`: Ctrl-C there reaches the command and its workers, and not the tests.
OWN_TERMINAL = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}
only_on_windows = pytest.mark.skipif(not WINDOWS, reason="is about Windows alone")
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces and reports these limits")


def not_on_windows(lack):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {lack}")


def press_ctrl_c(started):
    if WINDOWS:
        subprocess.run([*CONSOLE, "interrupt", str(started.pid)], check=True, **OWN_TERMINAL)
    else:
        os.killpg(started.pid, signal.SIGINT)


def interpreter(started):
    """On Windows the Python of a virtual environment only launches the real one."""
    found = psutil.Process(started.pid)
    if WINDOWS and sys.prefix != sys.base_prefix:
        return max(found.children(), key=psutil.Process.create_time, default=found)  # a console's host comes first
    return found


def kill(started):
    interpreter(started).kill()


def limiting_files_to(size):
    """For `Popen`: the kernel refuses a write past that size, as it does when the disk is full."""
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def ulimit(option):
    """For `Popen`: as the shell's, given `-v KILOBYTES` or `-d KILOBYTES`."""
    import resource

    kind, size = {"-v": resource.RLIMIT_AS, "-d": resource.RLIMIT_DATA}[option[:2]], 1024 * int(option[2:])
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}
