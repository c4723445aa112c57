"""Mixes conversations from recordings of single voices, each with the RTTM of who spoke when.

    python -m bench.conversations OUT COUNT MINUTES SEED VOICE_FOLDER...

A turn is a piece of one recording, cut at quiet moments, and counts as speech from end to end.
"""

import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import numpy.typing as npt

RATE = 16000
HOP = 160
Sound = npt.NDArray[np.float32]


def load(path: Path) -> Sound:
    command = ["ffmpeg", "-v", "error", "-i", str(path), "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, np.float32)


def phrases(sound: Sound) -> list[tuple[int, int]]:
    """The samples at which each stretch between pauses of 0.15 s starts and ends."""
    frames = sound[: len(sound) // HOP * HOP].reshape(-1, HOP)
    level = 10 * np.log10(frames.var(axis=1) + 1e-10)
    loud = np.flatnonzero(level > max(np.percentile(level, 95) - 30, np.percentile(level, 5) + 8))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 15) + 1)
    return [(int(run[0]) * HOP, (int(run[-1]) + 1) * HOP) for run in runs if len(run) > 15]


def any_turn(clips: list[Sound], random: np.random.Generator) -> Sound:
    clip = clips[random.integers(len(clips))]
    cuts = phrases(clip)
    first = int(random.integers(len(cuts)))
    wanted = RATE * min(random.lognormal(1.5, 0.8), 15)
    last = first
    while last + 1 < len(cuts) and cuts[last][1] - cuts[first][0] < wanted:
        last += 1
    turn: Sound = clip[cuts[first][0] : cuts[last][1]] / clip.std()
    return turn


def mix(path: Path, voices: dict[str, list[Sound]], minutes: float, random: np.random.Generator) -> None:
    names = list(voices)
    gains = 0.04 * 10 ** (random.uniform(-5, 5, len(names)) / 20)
    eagerness = random.dirichlet(np.full(len(names), 3.0))
    sound = random.normal(0, 2e-4, int(minutes * 60 * RATE))
    lines, start, speaker = [], RATE, -1
    while True:
        odds = eagerness * (np.arange(len(names)) != speaker)
        speaker = int(random.choice(len(names), p=odds / odds.sum()))
        turn = any_turn(voices[names[speaker]], random)
        if start + len(turn) > len(sound):
            break
        sound[start : start + len(turn)] += gains[speaker] * turn
        times = f"{start / RATE:.3f} {len(turn) / RATE:.3f}"
        lines.append(f"SPEAKER {path.stem} 1 {times} <NA> <NA> {names[speaker]} <NA> <NA>\n")
        gap = -random.uniform(0.1, 1) if random.random() < 0.15 else random.uniform(0.05, 1)
        start += max(len(turn) + int(gap * RATE), len(turn) // 2)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())
    path.with_suffix(".rttm").write_text("".join(lines))


def main(out: str, count: str, minutes: str, seed: str, *folders: str) -> None:
    random = np.random.default_rng(int(seed))
    voices = {Path(f).name: [load(p) for p in sorted(Path(f).iterdir())[:30]] for f in folders}
    Path(out).mkdir(parents=True, exist_ok=True)
    for number in range(int(count)):
        chosen = random.choice(sorted(voices), min(2 + number % 5, len(voices)), replace=False)
        mix(
            Path(out, f"talk{number + 1:02}.wav"),
            {name: voices[name] for name in chosen},
            float(minutes),
            random,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
