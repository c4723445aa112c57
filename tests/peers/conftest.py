import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from playwright.sync_api import sync_playwright

BUILD = Path(__file__).parents[2] / "build"
OWN = ("file:", "data:", "blob:", "http://127.0.0.1:")


def is_fault(note):
    """Some tests move the recording away on purpose."""
    return note.type == "error" and "ERR_FILE_NOT_FOUND" not in note.text


@pytest.fixture(scope="session")
def run():
    """Runs a program from the build folder, which must succeed, and returns what it printed."""

    def run(program, *arguments):
        done = subprocess.run([BUILD / program, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def both_runtimes(run, tmp_path):
    """Asserts that Reelmap and ONNX Runtime agree on a random picture; returns it and the outputs."""

    def compare(model):
        session = onnxruntime.InferenceSession(model)
        source = session.get_inputs()[0]
        pixels = np.random.default_rng(0).integers(0, 256, (*source.shape[2:], 3), dtype=np.uint8)
        pixels.tofile(tmp_path / "pixels")
        picture = (pixels.transpose(2, 0, 1)[None] / 255).astype(np.float32)
        ours = run("tests/probe", "run", model, tmp_path / "pixels").splitlines()
        outputs = session.run(None, {source.name: picture})
        for line, expected in zip(ours, outputs, strict=True):
            tolerance = 1e-4 * np.abs(expected).max()
            np.testing.assert_allclose(np.array(line.split(), float), expected.ravel(), atol=tolerance)
        return picture, outputs

    return compare


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog))
        page.on("request", lambda r: r.url.startswith(OWN) or problems.append(r.url))
        page.on("console", lambda note: is_fault(note) and problems.append(note.text))
        yield page
        assert problems == []
