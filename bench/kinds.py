"""`reelmap index` on each kind of recording, beside FFmpeg. Most are real clips, encoded again."""

import tempfile
from pathlib import Path

from bench.indexing import decode
from bench.logos import broadcast
from bench.timing import BUILD, cost, ffmpeg, run

H264 = ("-c:v", "libx264", "-preset", "veryfast", "-pix_fmt", "yuv420p", "-c:a", "aac")
INSET = "[0]scale=1280:720,setsar=1[slides];[1]scale=256:144[face];[slides][face]overlay=1010:560:shortest=1"


def compose(work: Path) -> dict[str, Path]:
    folder = work / "kinds"
    folder.mkdir(exist_ok=True)
    talk, face = (
        work / "slides/test/video-amoy604/video.mp4",
        work / "test-shared/recording/talking-head-room.mp4",
    )
    filmed, looped = work / "slides/lectures/filmed/1/video.mp4", ("-stream_loop", -1, "-i")
    recipes = {
        "inset.mp4": (*looped, talk, *looped, face, "-lavfi", INSET, "-t", 180, "-r", 25, *H264),
        "hour.mp4": (*looped, folder / "inset.mp4", "-t", 3600, "-c", "copy"),
        "teams.mp4": ("-i", talk, "-t", 120, "-vf", "fps=16,scale=1920:1080", "-bf", 0, "-g", 96, *H264),
        "vp9.webm": (
            "-i",
            talk,
            "-t",
            120,
            "-s",
            "1280x720",
            "-deadline",
            "realtime",
            "-cpu-used",
            8,
            "-g",
            250,
        ),
        "4k.mp4": ("-i", talk, "-t", 40, "-s", "3840x2160", *H264),
        "camera.mp4": (*looped, face, "-t", 60, "-vf", "scale=1920:1080,noise=alls=3:allf=t", *H264),
    }
    for name, recipe in recipes.items():
        if not (folder / name).exists():
            run(*ffmpeg(*recipe, folder / f"new-{name}"))
            (folder / f"new-{name}").rename(folder / name)
    return {
        "An hour of 720p, webcam inset, B-frames": folder / "hour.mp4",
        "1080p at 16 frames a second": folder / "teams.mp4",
        "VP9 WebM": folder / "vp9.webm",
        "4K": folder / "4k.mp4",
        "Camera, 1080p": folder / "camera.mp4",
        "Filmed lecture, synthetic": filmed,
        "Broadcast, 1080p": broadcast(work)[0],
    }


def speed(work: Path) -> None:
    for kind, clip in compose(work).items():
        with tempfile.TemporaryDirectory() as out:
            theirs, ours = cost(*decode(clip)), cost(BUILD / "reelmap", "index", clip, "--no-ocr", "-o", out)
        print(
            f"{kind:40} FFmpeg {theirs}, index --no-ocr {ours}: {theirs.seconds / ours.seconds:.2f}x",
            flush=True,
        )


def cores(work: Path) -> None:
    compose(work)
    for name in ("inset.mp4", "teams.mp4", "camera.mp4"):
        with tempfile.TemporaryDirectory() as out:
            index = (BUILD / "reelmap", "index", work / "kinds" / name, "-o", out)
            one = cost("taskset", "-c", "0", *index, "--workers=1")
            two = cost("taskset", "-c", "0,1", *index, "--workers=2")
        print(f"{name:12} one core {one}, two {two}: {one.seconds / two.seconds:.2f}x", flush=True)


def outputs(work: Path) -> None:
    """Each export of a talk, and half a minute cut from it. FFmpeg does the same where it can."""
    talk = work / "slides/test/video-amoy604/video.mp4"
    with tempfile.TemporaryDirectory() as out:
        run(BUILD / "reelmap", "index", talk, "-o", out)
        for form in ("csv", "html", "pdf", "mp4"):
            print(f"export {form:5}{cost(BUILD / 'reelmap', 'export', out, '--format', form)}")
        print(f"FFmpeg copy {cost(*ffmpeg('-i', talk, '-c', 'copy', f'{out}/copy.mp4'))}")
        Path(out, "moments").write_text(f'{{"folder": "{out}", "start": 40, "end": 70}}')
        print(
            "clip       ",
            cost(BUILD / "reelmap", "clip", "--moments", f"{out}/moments", "-o", f"{out}/a.mp4"),
        )
        print(
            "FFmpeg cut ", cost(*ffmpeg("-ss", 40, "-t", 30, "-i", talk, *H264, "-crf", 20, f"{out}/b.mp4"))
        )
