"""Training runs from the packages to networks that load, and goes on where it was stopped."""

import subprocess
import sys

import pytest
from PIL import Image

from solitaire_solver.vision import pictures
from solitaire_solver.vision.networks import Cell, Look, Row, Whole


@pytest.mark.slow
def test_a_short_run_resumes_and_its_networks_load(tmp_path, monkeypatch):
    pytest.importorskip("torch")

    def train(steps):
        command = [sys.executable, "-m", "solitaire_cli.train_vision", tmp_path, "--folder", tmp_path, "--steps", steps]
        return subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "reader, step 5 of 5" in train("5")
    before = (tmp_path / "reader.onnx").read_bytes()
    assert ("step" in train("5"), (tmp_path / "reader.onnx").read_bytes()) == (False, before)

    monkeypatch.setattr(pictures, "path_of", lambda name: tmp_path / f"{name}.onnx")
    monkeypatch.setattr(pictures, "_session", pictures._session.__wrapped__)
    picture = Image.new("RGBA", (200, 300), "green")
    assert len(pictures._numbers(picture, Look("finder", (0, 0, 200, 300), (64, 96)))) == 8 * 12 * Cell.SIZE
    assert len(pictures._numbers(picture, Look("reader", (-5, 0, 95, 300), (80, 180)))) == 30 * Row.SIZE + Whole.SIZE
