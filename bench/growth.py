"""Time and memory at a usual size and at ten times that, each with an empty cache."""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from bench.timing import BUILD, cost, ffmpeg, run

Arguments = tuple[object, ...]


def repeated(clip: Path, minutes: int, *options: object) -> Arguments:
    run(*ffmpeg("-stream_loop", -1, "-i", clip, "-t", 60 * minutes, *options, "long.mkv"))
    return ("index", "long.mkv")


def minutes_of_a_call(work: Path, count: int) -> Arguments:
    return repeated(work / "test-shared/recording/zoom-demo-tableau-then-avatar.mp4", count, "-c", "copy")


def minutes_of_sound(work: Path, count: int) -> Arguments:
    return repeated(min((work / "meeting/mixed/all").glob("*.wav")), count, "-c", "copy")


def write_transcript(path: str, count: int) -> None:
    clock = [f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}.000" for s in range(0, 6 * count + 1, 6)]
    cues = (
        f"{clock[i]} --> {clock[i + 1]}\nName {i // 7 % 5}: what about point {i}?\n" for i in range(count)
    )
    Path(path).write_text("\n".join(["WEBVTT\n", *cues]))


def hours_of_transcript(_work: Path, count: int) -> Arguments:
    write_transcript("long.vtt", 600 * count)
    return ("index", "long.vtt")


def inputs_in_a_folder(_work: Path, count: int) -> Arguments:
    for i in range(count):
        write_transcript(f"call {i}.vtt", 10)
    return ("index", ".")


def pages(work: Path, count: int) -> Arguments:
    padding = work / "slides/padding.pdf"
    run("qpdf", "--no-warn", "--warning-exit-0", "--empty", "--pages", padding, f"1-{count}", "--", "a.pdf")
    return ("match", "--deck", "a.pdf", min((work / "slides/test/muni-ib111/photos").iterdir()))


def templates(work: Path, count: int) -> Arguments:
    for mark in sorted((work / "logos/content/marks").iterdir())[:count]:
        shutil.copy(mark, ".")
    return ("detect", "--logos", ".", min((work / "logos/test/eval/images").iterdir()))


def tenfold(work: Path) -> None:
    usual = {
        minutes_of_a_call: 6,
        minutes_of_sound: 30,
        hours_of_transcript: 8,
        inputs_in_a_folder: 200,
        pages: 500,
        templates: 50,
    }
    for lay_out, size in usual.items():
        for count in (size, 10 * size):
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                spent = cost(
                    "env", f"XDG_CACHE_HOME={folder}/.cache", BUILD / "reelmap", *lay_out(work, count)
                )
            print(f"{count:5} {lay_out.__name__.replace('_', ' '):20} {spent}", flush=True)
