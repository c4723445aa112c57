"""Indexes an archive on a Ray cluster, into one library. docs/scaling.md is the manual."""

import argparse
import logging
import os
import sys
from collections import Counter, deque
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, TextIO

from reelmap import Error, Reelmap, UsageError

Options = tuple[tuple[str, tuple[str, ...]], ...]
PATH_OPTIONS = ("deck", "logos", "model")
TEXT_OPTIONS = (
    "only",
    "language",
    "password",
    "spot-price",
    "audience",
    "cpm",
    "min-exposure",
    "start",
    "end",
    "crop",
)
SWITCHES = ("no-ocr", "exact", "force")


@lru_cache(maxsize=1)
def _handle(options: Options) -> Reelmap:
    """A worker keeps its models from one recording to the next."""
    return Reelmap(**dict(options), reuse=True, library=True)


def _index(recording: str, folder: str, options: Options) -> tuple[str, list[str]]:
    try:
        timeline = _handle(options).index(recording, folder)
    except Error as failure:
        return "misused" if isinstance(failure, UsageError) else "failed", [str(failure)]
    return ("unchanged", []) if timeline.json.get("unchanged") else ("indexed", timeline.warnings)


def _spread(
    plan: list[tuple[str, str]], options: Options, cores: int, retries: int
) -> Iterator[tuple[str, str, list[str]]]:
    """Yields each recording, its outcome and any messages, as they finish."""
    import ray

    task = ray.remote(_index).options(num_cpus=cores, max_retries=retries)
    waiting = deque((recording, folder, 0) for recording, folder in plan)
    running: dict[Any, tuple[str, str, int]] = {}
    while waiting or running:
        # A short queue keeps every core busy, and is enough to make an autoscaler grow.
        while waiting and len(running) < 2 * ray.cluster_resources().get("CPU", 0) + 16:
            job = waiting.popleft()
            running[task.remote(*job[:2], options)] = job
        (done,), _ = ray.wait(list(running))
        recording, folder, failures = running.pop(done)
        try:
            outcome, messages = ray.get(done)
        except ray.exceptions.RayError as failure:  # Ray has used up the retries on lost workers
            outcome, messages, failures = "failed", [str(failure)], retries
        if outcome == "misused":
            raise UsageError(*messages)
        if outcome == "failed" and failures < retries:
            waiting.append((recording, folder, failures + 1))
        else:
            yield recording, outcome, [message.removeprefix(f"{recording}: ") for message in messages]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="reelmap-cluster", description=__doc__)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="recordings, or folders of them")
    parser.add_argument("--list", metavar="FILE", help="a file with more of them, one a line")
    parser.add_argument(
        "-o", "--output", metavar="DIR", default="reelmap-out", help="the library (reelmap-out)"
    )
    parser.add_argument("--address", default="auto", help="the cluster, or local to start one here (auto)")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="cores for each recording (1)")
    parser.add_argument(
        "--retries", type=int, default=3, metavar="N", help="further tries after a failure (3)"
    )
    group = parser.add_argument_group("as for reelmap index")
    for name in PATH_OPTIONS:
        group.add_argument(f"--{name}", dest=name, action="append", type=os.path.abspath, metavar="PATH")
    for name in TEXT_OPTIONS:
        group.add_argument(f"--{name}", dest=name, action="append", metavar="VALUE")
    for name in SWITCHES:
        group.add_argument(f"--{name}", dest=name, action="append_const", const="true")
    return parser


def _listed(path: str) -> list[str]:
    with open(path, encoding="utf-8-sig") as file:
        return [os.path.join(os.path.dirname(path), line.strip().strip('"')) for line in file if line.strip()]


def _run(given: argparse.Namespace, results: TextIO) -> int:
    inputs = [*given.inputs, *(_listed(given.list) if given.list else [])]
    if not inputs:
        raise UsageError("give recordings, folders or --list; see reelmap-cluster --help")
    if not find_spec("ray"):
        raise Error("Ray is not installed; run pip install ray")
    import ray

    passed = ((name, getattr(given, name)) for name in (*PATH_OPTIONS, *TEXT_OPTIONS, *SWITCHES))
    options = (
        *((name, tuple(values)) for name, values in passed if values),
        ("workers", (str(given.workers),)),
    )
    library = os.path.abspath(given.output)
    plan = _handle(options).plan(map(os.path.abspath, inputs), library)
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    ray.init(given.address, logging_level=logging.ERROR, log_to_driver=False)
    outcomes: Counter[str] = Counter()
    for recording, outcome, messages in _spread(plan, options, given.workers, given.retries):
        outcomes[outcome] += 1
        print(f"{recording}: {outcome}", file=results, flush=True)
        for message in messages:
            print(f"reelmap-cluster: {recording}: {message}", file=sys.stderr)
    print(
        ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("indexed", "unchanged", "failed")),
        file=results,
    )
    if outcomes["failed"] < len(plan):
        print(f"Overview: {_handle(options).overview(library)}", file=results)
    return 1 if outcomes["failed"] else 0


def main() -> int:
    try:
        given = _parser().parse_intermixed_args()
        with open(os.dup(1), "w", errors="surrogateescape") as results:
            os.dup2(2, 1)  # Ray's own messages are no results
            return _run(given, results)
    except (Error, OSError, UnicodeError) as failure:
        print(f"reelmap-cluster: {failure}", file=sys.stderr)
        return 2 if isinstance(failure, UsageError) else 1
    except KeyboardInterrupt:
        print("reelmap-cluster: cancelled; the same command goes on from here", file=sys.stderr)
        return 1
