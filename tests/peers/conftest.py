import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from playwright.sync_api import sync_playwright

BUILD = Path(__file__).parents[2] / "build"
OWN = ("file:", "data:", "blob:", "http://127.0.0.1:")
PAGE = """<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="720" font-family="DejaVu Sans">
<rect width="1280" height="720" fill="white"/><rect width="1280" height="150" fill="{colour}"/>
<text x="70" y="100" font-size="60" fill="white">{title}</text>
<text x="90" y="270" font-size="36">Three things to know about {topic}</text>
<text x="90" y="350" font-size="36">What changes for every team</text>
<circle cx="{x}" cy="550" r="110" fill="{colour}"/></svg>"""


def tool(*command):
    return subprocess.run([*map(str, command)], capture_output=True, check=True).stdout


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


@pytest.fixture(scope="session")
def talk(tmp_path_factory):
    """A folder with deck/ of three pages, logos/ with one brand, and talk.mp4: 4 s a page, with speech."""
    folder = tmp_path_factory.mktemp("talk")
    for name in ("deck", "logos"):
        (folder / name).mkdir()
    for i, title in enumerate(["Halcyon", "Export roadmap", "Customer stories"]):
        page = PAGE.format(title=title, topic=title[::-1], colour=f"#1{3 + i}5", x=200 + 400 * i)
        (folder / "page.svg").write_text(page)
        tool("vips", "flatten", folder / "page.svg", folder / f"deck/{i + 1}.png")
    tool("vips", "crop", folder / "deck/1.png", folder / "logos/halcyon.png", 55, 40, 280, 85)
    speech = "flite=text=Thank you all for joining today so that we can go through the plan"
    pages = ("-framerate", "1/4", "-i", folder / "deck/%d.png")
    tool("ffmpeg", *pages, "-f", "lavfi", "-i", speech, "-r", 10, "-pix_fmt", "yuv420p", folder / "talk.mp4")
    return folder
