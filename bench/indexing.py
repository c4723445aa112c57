"""`reelmap index` on real recordings that the model was neither trained nor tuned on."""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import torch

from bench.network import torch_reference
from bench.timing import BUILD, cost, ffmpeg, run, seconds

INDEX = (BUILD / "reelmap", "index", "--only", "screen")
Span = dict[str, Any]


def recordings(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(path for path in (folder / "recording").glob(pattern) if path.suffix != ".csv")


def decode(clip: Path) -> tuple[object, ...]:
    return ffmpeg("-i", clip, "-f", "null", "-")


def compare(title: str, clips: list[Path], peers: dict[str, Callable[[Path], float]]) -> None:
    """Sums over the clips. Each contender has its turn at one clip before any has the next."""
    options = {"--only screen": ["--only=screen"], "--no-ocr": ["--no-ocr"], "default": []}
    total: Counter[str] = Counter()
    peak = length = 0.0
    for clip in clips:
        total.update({name: peer(clip) for name, peer in peers.items()})
        for name, given in options.items():
            with tempfile.TemporaryDirectory() as out:
                spent = cost(BUILD / "reelmap", "index", clip, "-o", out, *given)
                duration = json.loads(Path(out, "timeline.json").read_text())["source"]["duration"]
            total.update({name: spent.seconds, f"{name} processor": spent.processor})
            peak = max(peak, spent.megabytes)
        length += duration
    print(
        f"{len(clips)} {title}, {length:.0f} s:", ", ".join(f"{name} {total[name]:.1f} s" for name in peers)
    )
    for name in options:
        ratios = ", ".join(f"{total[peer] / total[name]:.2f}x {peer}" for peer in peers)
        print(
            f"  index {name}: {total[name]:.1f} s, {total[f'{name} processor']:.1f} s of processor; {ratios}"
        )
    print(f"  {peak:.0f} MB at most", flush=True)


def classify_each_second(network: Any, clip: Path) -> None:
    video = cv2.VideoCapture(str(clip))
    due = 0.0
    with torch.inference_mode():
        while video.grab():
            if video.get(cv2.CAP_PROP_POS_MSEC) >= due:
                picture = cv2.resize(video.retrieve()[1], (480, 300), interpolation=cv2.INTER_AREA)
                network(torch.from_numpy(picture)[None].permute(0, 3, 1, 2) / 255)
                due += 1000


def speed(work: Path) -> None:
    """The slow peers are given the shared clips alone. PyTorch's start-up is not counted."""
    bare = {"FFmpeg": lambda clip: cost(*decode(clip)).seconds}
    with tempfile.TemporaryDirectory() as out:
        run(BUILD / "network", "write", f"{out}/reference.onnx")
        network = torch_reference(Path(out, "reference.onnx"), torch.channels_last).eval()
    detect = (sys.executable, "-m", "scenedetect", "-q", "-i")
    slow: dict[str, Callable[[Path], float]] = {
        "PySceneDetect": lambda clip: cost(*detect, clip, "detect-content").seconds,
        "OpenCV and PyTorch": partial(seconds, classify_each_second, network),
    }
    compare("shared Zoom clips", recordings(work / "test-shared", "zoom-*"), bare | slow)
    compare("gathered Zoom clips", recordings(work / "test"), bare)
    compare("recordings of slides", sorted((work / "slides/test").glob("video-*/video.*")), bare)


def track(clip: Path, *options: str) -> list[Span]:
    with tempfile.TemporaryDirectory() as out:
        run(*INDEX, clip, "-o", out, *options)
        return list(json.loads(Path(out, "timeline.json").read_text())["tracks"]["screen"])


def seconds_shared(span: Span, others: list[Span]) -> float:
    overlaps = (
        min(span["end"], o["end"]) - max(span["start"], o["start"])
        for o in others
        if o["label"] == span["label"]
    )
    return float(sum(max(overlap, 0) for overlap in overlaps))


def agreement(work: Path) -> None:
    """A span of the exact track is lost if the default one has its label for less than half of it."""
    clips = recordings(work / "test-shared") + recordings(work / "test")
    total = same = 0.0
    long = lost = 0
    for clip in clips:
        default = track(clip)
        for span in track(clip, "--exact"):
            length, shared = span["end"] - span["start"], seconds_shared(span, default)
            total, same = total + length, same + shared
            long += length >= 1
            lost += length >= 1 and shared < length / 2
    print(f"{len(clips)} recordings, {total:.0f} s: the same label for {same / total:.3%} of the time")
    print(f"{lost} of {long} spans of 1 s or more lost")
