import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

BUILD = Path(__file__).parents[1] / "build"


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(
        words, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ).stdout


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def side_by_side(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each contender's median. They take turns, so that drift in the machine hits all alike."""
    timings = [{name: measure() for name, measure in contenders.items()} for _ in range(rounds)]
    return {name: statistics.median(timing[name] for timing in timings) for name in contenders}


class Cost(NamedTuple):
    seconds: float
    processor: float  # seconds, on all cores together
    megabytes: float  # at the peak
    printed: str

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:4.0f} MB"


def cost(*command: object) -> Cost:
    """GNU time reports the peak, since a child of this process would inherit this one's."""
    with tempfile.NamedTemporaryFile("r") as figures:
        start = time.perf_counter()
        printed = run("time", "-f", "%U %S %M", "-o", figures.name, *command)
        taken = time.perf_counter() - start
        user, system, kibibytes = map(float, figures.read().split())
    return Cost(taken, user + system, kibibytes * 1024 / 1e6, printed)


def ffmpeg(*arguments: object) -> tuple[object, ...]:
    return ("ffmpeg", "-v", "error", "-y", *arguments)
