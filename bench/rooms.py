"""Renders the simulated corpus, cross-validates every model on it and on AMI, and writes the results to OUT.

    python3 -m bench.rooms REELMAP SHARED_MEETINGS OUT

It needs only the standard library. The corpus takes 12 GB, and is kept so that a second run is quick.
"""

import json
import shutil
import sys
import time
from pathlib import Path
from typing import Any

from bench.timing import run

Row = dict[str, Any]
LEVELS = (0, 50, 100)
# Okabe and Ito's palette.
COLOURS = ("#999999", "#0072b2", "#009e73", "#d55e00", "#000000", "#cc79a7")


def cross_validate(reelmap: str, corpus: Path) -> list[Row]:
    start = time.perf_counter()
    rows: list[Row] = json.loads(run(reelmap, "eval", "meeting", corpus, "--json"))["actions"]["rows"]
    print(f"{corpus.name}: {time.perf_counter() - start:.0f} s", flush=True)
    return [row | {"level": int((row["variant"] or "0").removeprefix("disturbed"))} for row in rows]


def table(rows: list[Row]) -> str:
    methods = list(dict.fromkeys(row["method"] for row in rows))
    lines = ["| Lexicon, modality | " + " | ".join(methods) + " |", "|---" * (1 + len(methods)) + "|"]
    for first in range(0, len(rows), len(methods)):
        own = rows[first : first + len(methods)]
        name = f"{'I' * own[0]['lexicon']}, {own[0]['modality']}" + f", disturbed {own[0]['level']}%" * (
            own[0]["level"] > 0
        )
        cells = [
            f"{100 * r['aer']:.1f} ({r['substitutions']}/{r['deletions']}/{r['insertions']}) "
            f"{r['frame_accuracy']:.0%}"
            for r in own
        ]
        lines.append(f"| {name} | " + " | ".join(cells) + " |")
    return "\n".join(
        [*lines, f"\n{rows[0]['actions']} true actions in lexicon I, {rows[-1]['actions']} in II"]
    )


def plot(rows: list[Row]) -> str:
    own = [row for row in rows if row["lexicon"] == 1 and row["modality"] == "all"]
    top = 10 * (int(10 * max(row["aer"] for row in own)) + 1)
    parts = ['<rect width="640" height="340" fill="#fff"/>']
    parts += ['<text x="60" y="20">Action error rate on simulated meetings, lexicon I</text>']
    for percent in range(0, top + 1, 10):
        y = 290 - 250 * percent / top
        parts.append(
            f'<path d="M60 {y:.0f}H460" stroke="#ddd"/><text x="20" y="{y + 4:.0f}">{percent}%</text>'
        )
    parts += [f'<text x="{48 + 4 * level}" y="308">{level}%</text>' for level in LEVELS]
    parts.append('<text x="180" y="328">Disturbance of the video</text>')
    for index, method in enumerate(dict.fromkeys(row["method"] for row in own)):
        points = sorted((r["level"], r["aer"]) for r in own if r["method"] == method)
        path = " ".join(f"{60 + 4 * level},{290 - 25000 * aer / top:.0f}" for level, aer in points)
        dashes = f"{12 - 2 * index} {index}"
        style = f'fill="none" stroke="{COLOURS[index]}" stroke-width="2" stroke-dasharray="{dashes}"'
        parts.append(f'<polyline points="{path}" {style}/><path d="M480 {50 + 22 * index}h30" {style}/>')
        parts.append(f'<text x="516" y="{54 + 22 * index}">{method}</text>')
    font = 'font-family="sans-serif" font-size="13"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="340" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])


def main(reelmap: str, shared: Path, out: Path) -> None:
    corpus, partial = out / "simulated", out / "simulated.part"
    if not corpus.exists():
        shutil.rmtree(partial, ignore_errors=True)
        levels = [f"--disturbance={level}" for level in LEVELS[1:]]
        run(reelmap, "synth", "meeting", "-o", partial, "--content", shared / "voices", *levels)
        partial.rename(corpus)
    results = {"simulated": cross_validate(reelmap, corpus), "ami": cross_validate(reelmap, shared / "turns")}
    summary = [
        {
            "method": r["method"],
            "corpus": name,
            "lexicon": r["lexicon"],
            "disturbed": r["level"] > 0,
            "aer": round(100 * r["aer"], 2),
        }
        for name, rows in results.items()
        for r in rows
        if r["modality"] == "all" and r["level"] in (LEVELS[0], LEVELS[-1])
    ]
    (out / "rooms.json").write_text(json.dumps(summary, indent=1))
    (out / "disturbance.svg").write_text(plot(results["simulated"]))
    for name, rows in results.items():
        print(f"\n{name}: action error rate (substitutions/deletions/insertions), and seconds right\n")
        print(table(rows))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
