"""Scores the gestures seen in rendered meetings against those that were acted.

python -m bench.gestures REELMAP ROOM_FILE...
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

TOLERANCE = 0.5


class Gesture(NamedTuple):
    name: str
    who: str
    start: float
    end: float


def read(path: Path) -> list[Gesture]:
    """A camera cannot say who stands at the whiteboard or screen, so what is done there is the place's."""
    with path.open(encoding="utf-8-sig") as file:
        rows = [
            Gesture(r["gesture"], r["speaker"], float(r["start"]), float(r["end"]))
            for r in csv.DictReader(file)
        ]
    away = [row for row in rows if row.name.startswith("at-")]
    places = [
        next((a.name[3:] for a in away if a.who == g.who and a.start <= g.start < a.end), g.who) for g in rows
    ]
    return [row._replace(who=place) for row, place in zip(rows, places, strict=True)]


def is_among(one: Gesture, others: list[Gesture]) -> bool:
    return any(
        o[:2] == one[:2] and o.start < one.end + TOLERANCE and one.start < o.end + TOLERANCE for o in others
    )


def main(reelmap: str, *rooms: str) -> None:
    right: dict[str, list[bool]] = {}
    found: dict[str, list[bool]] = {}
    for room in map(Path, rooms):
        with tempfile.TemporaryDirectory() as out:
            subprocess.run([reelmap, "features", "--room", room, "-o", out], check=True, capture_output=True)
            seen = read(Path(out, "gestures-seen.csv"))
        acted = read(room.with_name(room.name.split(".")[0] + ".gestures.csv"))
        for gesture in seen:
            right.setdefault(gesture.name, []).append(is_among(gesture, acted))
        for gesture in acted:
            found.setdefault(gesture.name, []).append(is_among(gesture, seen))
    for name, own in sorted(found.items()):
        claims = right.get(name, [])
        print(
            f"{name:<14} {sum(own):4} of {len(own):<4} found; "
            f"{sum(claims):4} of {len(claims):<4} claims right"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
