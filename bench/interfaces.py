"""The same calls through the command line, C and Python, on small and large inputs."""

import shutil
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from bench.timing import BUILD, cost, run, seconds, side_by_side

# It does as api.c.
PYTHON = """import sys, time, reelmap
_, what, given, *options = sys.argv
start = time.perf_counter()
call = getattr(reelmap.Reelmap(**dict(zip(options[::2], options[1::2]))), what)
call(given)
first = time.perf_counter()
for _ in range(3):
    call(given)
print(first - start, (time.perf_counter() - first) / 3)
"""


def start_up(work: Path) -> None:
    still = min((work / "test-shared/deck").glob("*/*"))
    commands = {
        "ffprobe -version": ("ffprobe", "-version"),
        "reelmap --version": (BUILD / "reelmap", "--version"),
        "reelmap classify": (BUILD / "reelmap", "classify", still),
        "Python's import and classify": (
            sys.executable,
            "-c",
            f"import reelmap; reelmap.classify({str(still)!r})",
        ),
    }
    medians = side_by_side({name: partial(seconds, run, *words) for name, words in commands.items()}, 15)
    for name, taken in medians.items():
        print(f"{name:30} {1000 * taken:4.0f} ms, {taken / medians['ffprobe -version']:.2f} of ffprobe's")


def calls(work: Path) -> None:
    """Decks and templates are cached. C and Python give the first call, then the mean of later ones."""
    lecture, talk = work / "slides/test/muni-ib111", work / "slides/test/video-mapseg/video.mp4"
    photo, scene = min((lecture / "photos").iterdir()), min((work / "logos/test/eval/images").iterdir())
    marks = sorted((work / "logos/content/marks").iterdir())
    with tempfile.TemporaryDirectory() as out, chdir(out):
        for count in (1, 500):
            Path(str(count)).mkdir()
            for mark in marks[:count]:
                shutil.copy(mark, str(count))
        cases = {
            "classify": ("classify", photo),
            "match, 46 pages": ("match", photo, "deck", lecture / "deck.pdf"),
            "match, 5,000 pages": ("match", photo, "deck", work / "slides/padding.pdf"),
            "detect, 1 brand": ("detect", scene, "logos", "1"),
            "detect, 500 brands": ("detect", scene, "logos", "500"),
            "index": ("index", talk),
            "search": ("search", "segmentation"),
        }
        for name, (what, given, *option) in cases.items():
            command = (BUILD / "reelmap", what, given, *([f"--{option[0]}={option[1]}"] if option else []))
            run(*command)
            line = f"{name:20} CLI {cost(*command)}"
            for interface, program in (("C", [BUILD / "api"]), ("Python", [sys.executable, "-c", PYTHON])):
                spent = cost(*program, what, given, *option)
                first, later = map(float, spent.printed.split())
                line += f"; {interface} {first:.3f} s, {later:.3f} s, {spent.megabytes:.0f} MB"
            print(line, flush=True)
