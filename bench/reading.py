"""The text that is read from recorded slides, against their PDFs: python -m bench.reading REELMAP SETS"""

import csv
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from bench.timing import run


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w{2,}", text.casefold()))


def span_at(track: list[dict[str, Any]], time: float) -> dict[str, Any]:
    return next((span for span in track if span["start"] <= time < span["end"]), {})


def score(program: Path, sets: Path) -> None:
    """Each page counts once, by its longest showing. Words in a page's pictures are not in its PDF's text."""
    found = true = read = pages = titles = titled = 0
    for deck in sorted(sets.glob("video-*/deck.pdf")):
        with tempfile.TemporaryDirectory() as out:
            slides = []
            for options in (["--deck", deck, "--no-ocr"], []):
                run(program, "index", deck.with_name("video.mp4"), "--only", "slides", "-o", out, *options)
                slides.append(json.loads(Path(out, "timeline.json").read_text())["tracks"]["slides"])
        with deck.with_name("truth.csv").open() as file:
            shown = sorted(csv.DictReader(file), key=lambda row: float(row["end"]) - float(row["start"]))
        for page, row in {row["page"]: row for row in shown if row["page"].isdigit()}.items():
            moment = float(row["end"]) - 0.7
            known, seen = (span_at(track, moment) for track in slides)
            theirs = words(run("pdftotext", "-f", page, "-l", page, deck, "-"))
            ours = words(seen.get("text", ""))
            if theirs:
                found += (theirs & ours).total()
                true, read, pages = true + theirs.total(), read + ours.total(), pages + 1
            if not known.get("label", "Slide ").startswith("Slide "):
                titles += 1
                titled += words(known["label"]) == words(seen.get("label", ""))
    print(
        f"{pages} pages: {found / true:.1%} of {true} words found; {found / read:.1%} of those read are there"
    )
    print(f"{titled} of {titles} titles are the deck's")


if __name__ == "__main__":
    score(Path(sys.argv[1]), Path(sys.argv[2]))
