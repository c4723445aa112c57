"""Pitch errors against a laryngograph, for both trackers and for Praat.

python -m bench.pitch REELMAP FLAC...
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import numpy.typing as npt
import parselmouth

Track = npt.NDArray[np.floating]


def ours(reelmap: str, tracker: str, path: Path, times: Track) -> Track:
    with tempfile.TemporaryDirectory() as out:
        subprocess.run(
            [reelmap, "features", path, "--pitch", tracker, "-o", out], check=True, capture_output=True
        )
        hertz = np.load(f"{out}/features.npy")[:, 3]
    track: Track = hertz[np.minimum(np.rint(times * 100).astype(int), len(hertz) - 1)]
    return track


def praat(path: Path, times: Track) -> Track:
    pitch = parselmouth.Sound(str(path)).to_pitch_ac(time_step=0.01, pitch_floor=55, pitch_ceiling=500)
    track: Track = pitch.selected_array["frequency"][np.abs(pitch.xs() - times[:, None]).argmin(axis=1)]
    return track


def main(reelmap: str, *files: str) -> None:
    truths = [np.loadtxt(Path(file).with_suffix(".f0ref")) for file in files]
    truth = np.concatenate(truths)
    print(f"{len(files)} sentences{'gross errors':>16}{'voice missed':>14}{'voice invented':>16}")
    for name in ("correlation", "sift", "Praat"):
        times = [0.015 * np.arange(len(own)) for own in truths]
        found = np.concatenate(
            [
                praat(Path(file), at) if name == "Praat" else ours(reelmap, name, Path(file), at)
                for file, at in zip(files, times, strict=True)
            ]
        )
        both = (truth > 0) & (found > 0)
        gross = np.mean(np.abs(found[both] / truth[both] - 1) > 0.2)
        print(
            f"{name:<12}{gross:16.2%}{np.mean(found[truth > 0] == 0):14.1%}"
            f"{np.mean(found[truth == 0] > 0):16.1%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
