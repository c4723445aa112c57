"""Search over 1,000 recordings, and the teaching loop."""

import hashlib
import json
import re
import subprocess
import tempfile
import urllib.request
from functools import partial
from pathlib import Path
from statistics import median

from bench.timing import BUILD, run, seconds, side_by_side

REELMAP = BUILD / "reelmap"
RECORDINGS, CUES = 1000, 300


def pages_of(deck: Path, scratch: Path) -> list[Path]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    run("pdftoppm", "-jpeg", "-cropbox", "-scale-to", 640, deck, folder / "page")
    return sorted(folder.iterdir())


def write_results(folder: Path, pages: list[Path], lines: list[str]) -> None:
    (folder / "slides").mkdir(parents=True)
    slides = []
    for number, page in enumerate(pages, 1):
        image = f"slides/{hashlib.sha256(page.read_bytes()).hexdigest()[:16]}.jpg"
        page.replace(folder / image)
        slides.append(
            {"start": number, "end": number + 1, "label": f"Slide {number}", "slide": number, "image": image}
        )
    cues = [{"start": 6 * i, "end": 6 * i + 5, "speaker": None, "text": line} for i, line in enumerate(lines)]
    source = {"path": f"{folder.name}.mp4", "duration": 6 * CUES}
    timeline = {"format": 1, "source": source, "tracks": {"slides": slides}, "transcript": cues}
    (folder / "timeline.json").write_text(json.dumps(timeline))


def search(work: Path) -> None:
    """The timelines are composed: five drawn pages and AMI's words each, and one for each real lecture."""
    texts = (path.read_text() for path in sorted((work / "meeting/train").glob("*.vtt")))
    lines = [line for text in texts for line in re.findall(r"^<v [^>]*>(.+)", text, re.MULTILINE)]
    lectures = sorted((work / "slides/test").glob("muni-*"))
    with tempfile.TemporaryDirectory() as name:
        scratch, library = Path(name), Path(name, "library")
        padding = pages_of(work / "slides/padding.pdf", scratch)
        for i in range(RECORDINGS):
            first = i * CUES % (len(lines) - CUES)
            write_results(library / str(i), padding[i::RECORDINGS], lines[first : first + CUES])
        for lecture in lectures:
            write_results(library / lecture.name, pages_of(lecture / "deck.pdf", scratch), [])
        find = partial(run, REELMAP, "search", "--in", library, "--json")
        photo = min((lectures[0] / "photos").iterdir())
        print(f"building the index: {seconds(find, '--image', photo):.0f} s")
        queries = {words: partial(seconds, find, words) for words in ("pricing", "remote control", "the")}
        for words, taken in side_by_side(queries, 3).items():
            print(f"{words:<16} {1000 * taken:.0f} ms")
        times, right, wrong = [], 0, 0
        for lecture in lectures:
            for row in (lecture / "truth.csv").read_text().splitlines()[1::3]:
                file, pages = row.split(",")[:2]
                times.append(seconds(find, "--image", lecture / "photos" / file))
                hits = [json.loads(hit) for hit in find("--image", lecture / "photos" / file).splitlines()]
                own = [hit for hit in hits if Path(hit["folder"]).name == lecture.name]
                right += any(str(round(hit["start"])) in pages.split("|") for hit in own)
                wrong += len(own) < len(hits)
        print(f"photos: {median(times):.2f} s, {max(times):.2f} s at most")
        print(f"{right} of {len(times)} find their page; {wrong} also list another recording")


def teaching(work: Path) -> None:
    """A script calls the frames of three clips "tennis", and accepts the guess for the rest."""
    *taught, unseen = sorted((work / "logos/test/videos").glob("tennis_*.mp4"))
    others = sorted((work / "slides/test").glob("video-*/*.mp4"))
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with tempfile.TemporaryDirectory() as out:
        command = [str(word) for word in (REELMAP, "label", "-o", f"{out}/labels", *taught, *others[3:])]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            frames = json.loads(
                re.findall(r'application/json">([^<]*)', opener.open(url).read().decode())[0]
            )["frames"]
            answers = ["tennis" if "tennis" in frame["source"] else frame["guess"] for frame in frames]
            for name, answer in (*enumerate(answers), ("done", None)):
                opener.open(urllib.request.Request(f"{url}{name}", json.dumps(answer).encode(), method="PUT"))
            server.communicate()
        taken = seconds(run, REELMAP, "train", "screen", f"{out}/labels", "-o", f"{out}/mine.onnx")
        print(f"{len(frames)} frames, {answers.count('tennis')} of tennis, trained in {taken:.0f} s")
        for index, video in enumerate((unseen, *others[:3])):
            run(REELMAP, "index", video, "--only=screen", f"--model={out}/mine.onnx", "-o", f"{out}/{index}")
            print(
                video.parent.name,
                json.loads(Path(out, f"{index}/timeline.json").read_text())["summary"]["screen"],
            )
