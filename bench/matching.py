"""`reelmap match` beside ORB, SIFT and pdftoppm, on sources that were neither trained nor tuned on."""

import csv
import json
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from bench.keypoints import LONGEST_SIDE, KeypointMatcher
from bench.timing import BUILD, run, seconds, side_by_side

PEERS = ("ORB", "SIFT")


def deck_of(folder: Path) -> Path:
    return next(folder.glob("deck*"))


def page_pictures(deck: Path, scratch: Path) -> list[Path]:
    if deck.is_dir():
        return sorted(deck.iterdir())
    run("pdftoppm", "-gray", "-cropbox", "-scale-to", LONGEST_SIDE, deck, scratch / "page")
    return sorted(scratch.glob("page-*"))


def truth(folder: Path) -> dict[Path, list[int]]:
    with open(folder / "truth.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["page"]]
    return {folder / "photos" / row["photo"]: [int(page) for page in row["page"].split("|")] for row in rows}


def match(cache: Path, decks: list[Path], photos: list[Path], threads: int) -> list[int | None]:
    environment = ("env", f"XDG_CACHE_HOME={cache}", f"OMP_NUM_THREADS={threads}")
    lines = run(
        *environment, BUILD / "reelmap", "match", "--json", *(f"--deck={deck}" for deck in decks), *photos
    )
    return [json.loads(line)["page"] for line in lines.splitlines()]


def accuracy(work: Path) -> None:
    for group, pattern in (
        ("muni", "test/muni-*"),
        ("iiit", "test/iiit-*"),
        ("talks", "test/talk-*"),
        ("steep", "steep/*"),
    ):
        right: Counter[str] = Counter()
        count = 0
        for folder in sorted((work / "slides").glob(pattern)):
            pages = truth(folder)
            with tempfile.TemporaryDirectory() as name:
                scratch = Path(name)
                answers = {"Reelmap": match(scratch, [deck_of(folder)], list(pages), 1)}
                pictures = page_pictures(deck_of(folder), scratch)
                for kind in PEERS:
                    answers[kind] = list(map(KeypointMatcher(kind, pictures).page_of, pages))
            for who, given in answers.items():
                right[who] += sum(page in true for page, true in zip(given, pages.values(), strict=True))
            count += len(pages)
        print(
            f"{group}, {count} photos:",
            ", ".join(f"{who} {n} ({n / count:.1%})" for who, n in right.items()),
            flush=True,
        )


def speed(work: Path) -> None:
    """One thread each, on the lectures of about 50 pages. Start-up is a run with one photo."""
    padding = work / "slides/padding.pdf"
    with tempfile.TemporaryDirectory() as name:
        cache = Path(name)
        for folder in (work / "slides/test" / name for name in ("muni-ib111", "muni-pa103")):
            photos, deck = list(truth(folder)), deck_of(folder)
            with tempfile.TemporaryDirectory() as pages:
                orb = KeypointMatcher("ORB", page_pictures(deck, Path(pages)))
            match(cache, [deck, padding], photos[:1], 2)
            contenders = {
                "ORB": partial(seconds, lambda peer, paths: list(map(peer.page_of, paths)), orb, photos)
            }
            for who, given in (("Reelmap", [deck]), ("padded", [deck, padding])):
                contenders[who] = partial(seconds, match, cache, given, photos[:1] + photos, 1)
                contenders[f"{who} start"] = partial(seconds, match, cache, given, photos[:1], 1)
            median = side_by_side(contenders, 3)
            theirs = median["ORB"] / len(photos)
            print(f"{folder.name}, {len(orb.pages)} pages: ORB {1000 * theirs:.1f} ms a photo")
            for who in ("Reelmap", "padded"):
                start = median[f"{who} start"]
                each = (median[who] - start) / len(photos)
                ratio = theirs / each
                print(
                    f"  {who}: {1000 * each:.1f} ms a photo, {ratio:.1f}x ORB; start-up {start:.2f} s",
                    flush=True,
                )


def index_afresh(deck: Path, photo: Path, threads: int) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return seconds(match, Path(cache), [deck], [photo], threads)


def render(deck: Path) -> float:
    with tempfile.TemporaryDirectory() as out:
        return seconds(
            run, "pdftoppm", "-q", "-cropbox", "-scale-to-x", 768, "-scale-to-y", 576, deck, Path(out, "page")
        )


def decks(work: Path) -> None:
    """Reelmap's time is a whole `match` of one photo with an empty cache."""
    photo = next(iter(truth(work / "slides/test/muni-ib111")))
    groups = {"lectures": "test/muni-*/deck.pdf", "every fourth gathered deck": "decks/test/*.pdf"}
    for step, (group, pattern) in zip((1, 4), groups.items(), strict=True):
        total: dict[str, float] = {}
        for deck in sorted((work / "slides").glob(pattern))[::step]:
            contenders = {
                "pdftoppm": partial(render, deck),
                "Reelmap on one thread": partial(index_afresh, deck, photo, 1),
                "on two": partial(index_afresh, deck, photo, 2),
            }
            for who, taken in side_by_side(contenders, 1).items():
                total[who] = total.get(who, 0) + taken
        print(
            f"{group}:",
            ", ".join(
                f"{who} {taken:.1f} s ({taken / total['pdftoppm']:.2f}x)" for who, taken in total.items()
            ),
            flush=True,
        )
